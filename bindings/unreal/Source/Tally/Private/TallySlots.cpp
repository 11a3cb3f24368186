#include "Nodes/TallySlotNodes.h"
#include "TallyPaths.h"
#include "TallySaveConversions.h"

tally::SaveSlots UTallySlotNodes::Slots() const {
    return tally::SaveSlots(ToText(tally::unreal::SavePath(SlotFolder)));
}

bool UTallySlotNodes::SaveToSlot(const FString &Slot, const FTallySlotHeader &Header) {
    return Succeeded(Slots().save(NativeWorld, ToText(Slot), ToNative(Header)));
}

bool UTallySlotNodes::Autosave(const FString &Name, int32 Count, const FTallySlotHeader &Header, FString &Slot) {
    const tally::Result<std::string> Saved =
        Slots().autosave(NativeWorld, ToText(Name), Rotation(Count), ToNative(Header));
    Slot = ToUnreal(Saved.value_or({}));
    return Succeeded(Saved);
}

bool UTallySlotNodes::LoadFromSlot(const FString &Slot, const FTallyLoadOptions &Options, FTallyLoadReport &Report) {
    return Reported(Slots().load(NativeWorld, ToText(Slot), ToNative(Options)), Report);
}

bool UTallySlotNodes::LoadLatestSlot(FString &Slot, FTallyLoadReport &Report) {
    const auto Loaded = Slots().load_latest(NativeWorld);
    const auto [Name, Outcome] = Loaded.value_or({});
    Slot = ToUnreal(Name);
    Report = ToUnreal(Outcome);
    return Succeeded(Loaded);
}

TArray<FTallySlot> UTallySlotNodes::ListSlots() const { return ToArray(Take(Slots().list()), tally::unreal::ToSlot); }

bool UTallySlotNodes::InspectSlot(const FString &Slot, FTallySlot &Found) const {
    const std::optional<tally::Slot> Inspected = Take(Slots().inspect(ToText(Slot)));
    Found = Inspected ? tally::unreal::ToSlot(*Inspected) : FTallySlot();
    return Inspected.has_value();
}

bool UTallySlotNodes::CopySlot(const FString &From, const FString &To) {
    return Succeeded(Slots().copy(ToText(From), ToText(To)));
}

bool UTallySlotNodes::DeleteSlot(const FString &Slot) { return Take(Slots().remove(ToText(Slot))); }
