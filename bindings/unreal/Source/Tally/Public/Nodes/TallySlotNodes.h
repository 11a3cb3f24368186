#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallySaveNodes.h"

#include "TallySlotNodes.generated.h"

/** Named saves in one folder, with what a load menu shows of each. Any text is a name. */
UCLASS(Abstract)
class TALLY_API UTallySlotNodes : public UTallySaveNodes {
    GENERATED_BODY()

public:
    /** A path as for SaveToFile. Change it only while no other thread is using the slots. */
    UPROPERTY(BlueprintReadWrite, Category = "Tally|Slots")
    FString SlotFolder = TEXT("SaveGames/Tally");

    /** Atomic and durable. The save before it becomes the slot's backup. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Slots", meta = (AutoCreateRefTerm = "Header"))
    bool SaveToSlot(const FString &Slot, const FTallySlotHeader &Header);

    /** Saves to one of Name-1 to Name-Count, a free one or else the oldest, and says which. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Slots", meta = (AutoCreateRefTerm = "Header"))
    bool Autosave(const FString &Name, int32 Count, const FTallySlotHeader &Header, FString &Slot);

    UFUNCTION(BlueprintCallable, Category = "Tally|Slots", meta = (AutoCreateRefTerm = "Options"))
    bool LoadFromSlot(const FString &Slot, const FTallyLoadOptions &Options, FTallyLoadReport &Report);

    /** For a Continue button: loads the newest slot that is neither damaged nor from a later release. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Slots")
    bool LoadLatestSlot(FString &Slot, FTallyLoadReport &Report);

    /** Newest first. It reads only the headers. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Slots")
    TArray<FTallySlot> ListSlots() const;

    /** Checks one slot whole, and says whether there is one. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Slots")
    bool InspectSlot(const FString &Slot, FTallySlot &Found) const;

    /** A slot that is in the way becomes its own backup, as in a save. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Slots")
    bool CopySlot(const FString &From, const FString &To);

    /** Deletes a slot and its backup, and says whether there was one. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Slots")
    bool DeleteSlot(const FString &Slot);

protected:
    tally::SaveSlots Slots() const;
    /** A negative count becomes 0, which is refused. */
    static std::uint32_t Rotation(int32 Count) { return Count > 0 ? static_cast<std::uint32_t>(Count) : 0; }
};
