// The console's commands, which call the inspector's nodes. A shipping build has none.

#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "Misc/OutputDevice.h"
#include "Misc/Parse.h"
#include "TallySubsystem.h"
#include "TallyViewText.h"

#if !UE_BUILD_SHIPPING

namespace {

/** The value that a command is about. */
struct FTallyTarget {
    ETallyStore Store = ETallyStore::World;
    FString Entity;
    FString Id;
};

/** Reads what follows a command's name, from left to right. */
class FTallyWords {
public:
    /** The engine splits the line at every space, within quotes too. */
    explicit FTallyWords(const TArray<FString> &Words) : Line(FString::Join(Words, TEXT(" "))), Next(*Line) {}
    FTallyWords(const FTallyWords &) = delete;
    FTallyWords &operator=(const FTallyWords &) = delete;

    /** An optional store, and then the words of a search. */
    FTallyLook ReadLook(int32 Limit) {
        const ETallyStore Store = ReadStore();
        return {Store, Rest(), Limit, /* bEffective */ true};
    }

    bool ReadTarget(FTallyTarget &Target) {
        const ETallyStore Store = Target.Store = ReadStore();
        const bool bHasEntity =
            Store == ETallyStore::Ledger || Store == ETallyStore::Attributes || Store == ETallyStore::Effects;
        return Store != ETallyStore::World && (!bHasEntity || ReadName(Target.Entity)) && ReadName(Target.Id);
    }

    FString Rest() const { return FString(Next).TrimStart(); }

private:
    bool ReadName(FString &Name) { return FParse::Token(Next, Name, /* UseEscape */ true); }

    /** Reads nothing, and gives World, unless the next word names a store. */
    ETallyStore ReadStore() {
        const TCHAR *After = Next;
        FString Word;
        FParse::Token(After, Word, /* UseEscape */ false);
        const auto Store = static_cast<ETallyStore>(tally::unreal::StoreNamed(Word));
        Next = Store == ETallyStore::World ? Next : After;
        return Store;
    }

    FString Line;
    const TCHAR *Next;
};

/** Gives the text to print, or nothing at all if the words do not fit the command. */
using FTallyAction = std::optional<FString> (*)(UTallySubsystem &Tally, FTallyWords &Words);

FAutoConsoleCommandWithWorldArgsAndOutputDevice TallyCommand(const TCHAR *Name, const TCHAR *Help,
                                                             FTallyAction Action) {
    const auto Run = [Help, Action](const TArray<FString> &Arguments, UWorld *World, FOutputDevice &Output) {
        UTallySubsystem *Tally =
            UGameInstance::GetSubsystem<UTallySubsystem>(World ? World->GetGameInstance() : nullptr);
        if (!Tally) {
            Output.Log(TEXT("Tally has no world, since no game is running."));
            return;
        }
        FTallyWords Words(Arguments);
        if (const std::optional<FString> Answer = Action(*Tally, Words); !Answer) {
            Output.Log(Help);
        } else {
            Output.Log(Tally->LastError().IsEmpty() ? *Answer : Tally->LastError());
        }
    };
    return {Name, Help, FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateLambda(Run), ECVF_Cheat};
}

std::optional<FString> TallyShow(UTallySubsystem &Tally, FTallyWords &Words) {
    constexpr int32 RowsThatFit = 12;
    Tally.ShowLiveView(Words.ReadLook(RowsThatFit));
    return TEXT("Tally.Hide ends the live view.");
}

std::optional<FString> TallyHide(UTallySubsystem &Tally, FTallyWords & /* Words */) {
    Tally.StopInspecting();
    return TEXT("The live view is hidden.");
}

std::optional<FString> TallyList(UTallySubsystem &Tally, FTallyWords &Words) {
    return Tally.LookAsText(Words.ReadLook(FTallyLook().Limit));
}

std::optional<FString> TallyExplain(UTallySubsystem &Tally, FTallyWords &Words) {
    FTallyTarget Target;
    if (!Words.ReadTarget(Target) || !Words.Rest().IsEmpty()) {
        return std::nullopt;
    }
    return Tally.ExplainValue(Target.Store, Target.Entity, Target.Id);
}

std::optional<FString> TallySet(UTallySubsystem &Tally, FTallyWords &Words) {
    FTallyTarget Target;
    if (!Words.ReadTarget(Target) || Words.Rest().IsEmpty()) {
        return std::nullopt;
    }
    const bool bEdited = Tally.EditValue(Target.Store, Target.Entity, Target.Id, Words.Rest());
    return bEdited ? Tally.ExplainValue(Target.Store, Target.Entity, Target.Id) : FString();
}

std::optional<FString> TallyReset(UTallySubsystem &Tally, FTallyWords &Words) {
    FTallyTarget Target;
    if (!Words.ReadTarget(Target) || !Words.Rest().IsEmpty()) {
        return std::nullopt;
    }
    Tally.ResetValue(Target.Store, Target.Entity, Target.Id);
    return TEXT("The value is reset.");
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): Unreal has no exceptions.
const FAutoConsoleCommandWithWorldArgsAndOutputDevice TallyCommands[] = {
    TallyCommand(TEXT("Tally.Show"), TEXT("Tally.Show [STORE] [WORDS]: keeps the matching values on screen."),
                 TallyShow),
    TallyCommand(TEXT("Tally.Hide"), TEXT("Tally.Hide: ends the live view."), TallyHide),
    TallyCommand(TEXT("Tally.List"), TEXT("Tally.List [STORE] [WORDS]: prints the matching values."), TallyList),
    TallyCommand(TEXT("Tally.Explain"),
                 TEXT("Tally.Explain STORE [ENTITY] ID, as in: Tally.Explain attributes player speed"), TallyExplain),
    TallyCommand(TEXT("Tally.Set"), TEXT("Tally.Set STORE [ENTITY] ID VALUE, as in: Tally.Set ledger player gold 100"),
                 TallySet),
    TallyCommand(TEXT("Tally.Reset"), TEXT("Tally.Reset STORE [ENTITY] ID, as in: Tally.Reset flags door.open"),
                 TallyReset),
};

} // namespace

#endif
