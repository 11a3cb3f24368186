#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyReplicationNodes.h"
#include "TallyInspectorTypes.h"

#include "TallyInspectorNodes.generated.h"

/** The live view, and what a debug screen of your own needs. The console commands call these. */
UCLASS(Abstract)
class TALLY_API UTallyInspectorNodes : public UTallyReplicationNodes {
    GENERATED_BODY()

public:
    /** The rows and the recent changes, for the game thread. Changes are recorded from the first look on. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting", meta = (AutoCreateRefTerm = "Wanted"))
    FTallyView Look(const FTallyLook &Wanted);

    /** The same as lines of text. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting", meta = (AutoCreateRefTerm = "Wanted"))
    FString LookAsText(const FTallyLook &Wanted);

    /** Keeps that text up to date among the engine's debug messages on screen. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting", meta = (AutoCreateRefTerm = "Wanted"))
    bool ShowLiveView(const FTallyLook &Wanted);

    /** Hides the live view, forgets the recent changes, and records none until the next look. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting")
    bool StopInspecting();

    /** Forgets the recent changes, and goes on recording. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting")
    bool ClearRecentChanges();

    /** Sets a value from what someone typed, as an ordinary write. A store that has no entities ignores Entity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting")
    bool EditValue(ETallyStore Store, const FString &Entity, UPARAM(meta = (TallyId = "world")) const FString &Id,
                   const FString &Typed);

    /** Makes a value untouched, unsets a flag, zeroes a counter, or removes an effect or a section. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Inspecting")
    bool ResetValue(ETallyStore Store, const FString &Entity, UPARAM(meta = (TallyId = "world")) const FString &Id);

    /** A few lines on why a value is what it is. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Inspecting")
    FString ExplainValue(ETallyStore Store, const FString &Entity,
                         UPARAM(meta = (TallyId = "world")) const FString &Id) const;

    /** The registered ids, and the flags and sections that exist. Each word must be in the id or its display name. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Inspecting")
    TArray<FTallyIdChoice> ListIdChoices(ETallyStore Store, const FString &Search) const;

    /** A C++ header with a constant for each registered id. Name holds them, as in Game.Ids. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Inspecting")
    FString GenerateIdConstants(const FString &Name = TEXT("Ids")) const;

protected:
    void RefreshLiveView(float DeltaSeconds);
    void EndInspector();

private:
    tally::Result<tally::LiveView> LookAt(const FTallyLook &Wanted, double Now);
    void Draw(const tally::LiveView &View);

    tally::Inspector NativeInspector;
    /** What the live view shows, if it is on. */
    std::optional<FTallyLook> Shown;
    float SecondsSinceDrawn = 0;
};
