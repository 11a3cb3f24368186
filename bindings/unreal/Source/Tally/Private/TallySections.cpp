#include "GameFramework/Actor.h"
#include "Nodes/TallySectionNodes.h"
#include "TallySaveConversions.h"

namespace {

tally::Error TallyOwnerOffThread() { return tally::failure("an owner's delegates run only on the game thread"); }

/** The object itself, or the actor that it is a part of. */
AActor *TallyActorOf(UObject *Object) {
    AActor *Actor = Cast<AActor>(Object);
    return Actor ? Actor : Object->GetTypedOuter<AActor>();
}

tally::Result<> TallyStore(tally::Sections Sections, const FString &Section, const FTallyPayload &Payload) {
    if (Payload.Kind == ETallyPayloadKind::Absent) {
        return Sections.remove(ToText(Section));
    }
    const bool bIsText = Payload.Kind == ETallyPayloadKind::Text;
    return Sections.set(ToText(Section), {static_cast<tally::PayloadKind>(Payload.Kind),
                                          bIsText ? tally::unreal::ToUtf8(Payload.Text)
                                                  : std::string(tally::unreal::ToBytes(Payload.Bytes))});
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
    const auto Hand = [Restore](const std::optional<tally::Payload> &Payload) -> tally::Result<> {
        if (!IsInGameThread()) {
            return TallyOwnerOffThread();
        }
        const bool bRefused = Restore.IsBound() && !Restore.Execute(ToUnreal(Payload));
        return bRefused ? tally::failure("its Restore delegate returned false") : tally::Result<>();
    };
    AActor *Actor = TallyActorOf(FTallySectionCapture(Capture).GetUObject());
    tally::Result<tally::SectionOwner> Owned = Sections.own(ToText(Section), Give, Hand);
    if (!Succeeded(Owned)) {
        return false;
    }
    Owners.push_back({Section, Capture, Actor, MoveTemp(Owned).value()});
    if (Actor) {
        Actor->OnEndPlay.AddUniqueDynamic(this, &UTallySectionNodes::DisownAtEndPlay);
    }
    return true;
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
