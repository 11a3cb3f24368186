#include <algorithm>

#include "GameFramework/Actor.h"
#include "Nodes/TallySectionNodes.h"
#include "TallySaveConversions.h"
#include "UObject/UObjectArray.h"

namespace {

tally::Error TallyOwnerOffThread() { return tally::failure("an owner's delegates run only on the game thread"); }

/** The object itself, or the actor that it is a part of. */
AActor *TallyActorOf(UObject *Object) {
    AActor *Actor = Cast<AActor>(Object);
    return Actor ? Actor : Object->GetTypedOuter<AActor>();
}

/** The number by which weak pointers know the object. A later object may get its unique id, but never this. */
std::uint64_t TallySerialOf(const UObject *Object) {
    return static_cast<std::uint64_t>(GUObjectArray.AllocateSerialNumber(static_cast<int32>(Object->GetUniqueID())));
}

tally::Result<> TallyStore(tally::Sections Sections, const FString &Section, const FTallyPayload &Payload) {
    const std::optional<tally::Payload> Given = ToNative(Payload);
    return Given ? Sections.set(ToText(Section), *Given) : Sections.remove(ToText(Section));
}

/** A delegate that is not bound refuses nothing. */
auto TallyOffer(const FTallySectionRestore &Delegate, const char *Refusal) {
    return [Delegate, Refusal](const std::optional<tally::Payload> &Payload) -> tally::Result<> {
        if (!IsInGameThread()) {
            return TallyOwnerOffThread();
        }
        const bool bRefused = Delegate.IsBound() && !Delegate.Execute(ToUnreal(Payload));
        return bRefused ? tally::failure(Refusal) : tally::Result<>();
    };
}

} // namespace

FTallyPayload UTallySectionNodes::GetSection(const FString &Section) const {
    return ToUnreal(Take(NativeWorld.sections().get(ToText(Section))));
}

bool UTallySectionNodes::SetSectionText(const FString &Section, const FString &Text) {
    return Succeeded(NativeWorld.sections().set(ToText(Section), tally::Payload::text(tally::unreal::ToUtf8(Text))));
}

bool UTallySectionNodes::SetSectionBytes(const FString &Section, const TArray<uint8> &Bytes) {
    return Succeeded(NativeWorld.sections().set(ToText(Section), tally::Payload::bytes(tally::unreal::ToBytes(Bytes))));
}

bool UTallySectionNodes::SetSection(const FString &Section, const FTallyPayload &Payload) {
    return Succeeded(TallyStore(NativeWorld.sections(), Section, Payload));
}

bool UTallySectionNodes::RemoveSection(const FString &Section) {
    return Succeeded(NativeWorld.sections().remove(ToText(Section)));
}

TArray<FString> UTallySectionNodes::ListSections() const {
    return ToArray(Take(NativeWorld.sections().list()),
                   [](const tally::Section &Found) { return ToUnreal(Found.name); });
}

template <typename FPredicate> bool UTallySectionNodes::DisownIf(FPredicate Leaves) {
    // The last capture is the game's code, which may change Owners, so it runs once the search is over.
    std::list<FOwner> Leaving;
    for (auto Next = Owners.begin(); Next != Owners.end();) {
        if (const auto Owner = Next++; Leaves(*Owner)) {
            Leaving.splice(Leaving.end(), Owners, Owner);
        }
    }
    return !Leaving.empty();
}

bool UTallySectionNodes::OwnSection(const FString &Section, const FTallySectionCapture &Capture,
                                    const FTallySectionRestore &Restore) {
    return OwnSectionWithCheck(Section, Capture, Restore, FTallySectionRestore());
}

bool UTallySectionNodes::OwnSectionWithCheck(const FString &Section, const FTallySectionCapture &Capture,
                                             const FTallySectionRestore &Restore, const FTallySectionRestore &Check) {
    if (!AcceptDelegate(Capture.IsBound() && Restore.IsBound())) {
        return false;
    }
    DisownIf([](const FOwner &Owner) { return !Owner.Capture.IsBound(); });

    // An object that is gone can neither give nor refuse, so its section stays as it is.
    const tally::Sections Sections = NativeWorld.sections();
    const auto Give = [Sections, Section, Capture]() -> tally::Result<> {
        if (!IsInGameThread()) {
            return TallyOwnerOffThread();
        }
        return Capture.IsBound() ? TallyStore(Sections, Section, Capture.Execute()) : tally::Result<>();
    };
    AActor *Actor = TallyActorOf(FTallySectionCapture(Capture).GetUObject());
    tally::Result<tally::SectionOwner> Owned =
        Sections.own(ToText(Section), Give, TallyOffer(Restore, "its Restore delegate returned false"),
                     TallyOffer(Check, "its Check delegate returned false"),
                     TallySerialOf(FTallySectionRestore(Restore).GetUObject()));
    if (!Succeeded(Owned)) {
        return false;
    }
    Owners.push_back({Section, Capture, Actor, MoveTemp(Owned).value()});
    if (Actor) {
        Actor->OnEndPlay.AddUniqueDynamic(this, &UTallySectionNodes::DisownAtEndPlay);
    }
    return true;
}

bool UTallySectionNodes::IsSectionOwned(const FString &Section) const {
    // An owner that is no actor gives no word when it is collected. Only the game thread may look.
    const auto IsGone = [&Section](const FOwner &Owner) {
        return Owner.Section.Equals(Section) && !Owner.Capture.IsBound();
    };
    return Take(NativeWorld.sections().is_owned(ToText(Section))) &&
           !(IsInGameThread() && std::any_of(Owners.begin(), Owners.end(), IsGone));
}

bool UTallySectionNodes::DisownSection(const FString &Section) {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may disown a section");
    }
    const bool bHadOwner = DisownIf([&Section](const FOwner &Owner) { return Owner.Section.Equals(Section); });
    return Record(nullptr) && bHadOwner;
}

void UTallySectionNodes::DisownAtEndPlay(AActor *Actor, EEndPlayReason::Type /* Reason */) {
    DisownIf([Actor](const FOwner &Owner) { return Owner.Actor == Actor; });
}
