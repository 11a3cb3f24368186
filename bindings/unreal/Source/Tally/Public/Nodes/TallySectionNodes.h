#pragma once

#include <list>

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "Nodes/TallyEffectNodes.h"
#include "TallySaveTypes.h"

#include "TallySectionNodes.generated.h"

class AActor;

/** Sections: the game's own named text and bytes, which are saved, hashed, rolled back and reset. */
UCLASS(Abstract)
class TALLY_API UTallySectionNodes : public UTallyEffectNodes {
    GENERATED_BODY()

public:
    /** As it was last set or captured: this asks no owner. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Sections")
    FTallyPayload GetSection(UPARAM(meta = (TallyId = "sections")) const FString &Section) const;

    /** The section's owner is handed the payload, and may refuse it. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool SetSectionText(UPARAM(meta = (TallyId = "sections")) const FString &Section, const FString &Text);

    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool SetSectionBytes(UPARAM(meta = (TallyId = "sections")) const FString &Section, const TArray<uint8> &Bytes);

    /** Takes any kind, as GetSection gives it. An Absent payload removes the section. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool SetSection(UPARAM(meta = (TallyId = "sections")) const FString &Section, const FTallyPayload &Payload);

    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool RemoveSection(UPARAM(meta = (TallyId = "sections")) const FString &Section);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Sections")
    TArray<FString> ListSections() const;

    /**
     * Gives a section its one owner, until DisownSection, or until the actor that the delegates belong to ends play.
     *
     * Capture runs before a save, a snapshot or a load, and on leaving. An Absent payload removes the section.
     * Restore takes the payload, at once if there is one, or with an Absent one returns to its defaults. It refuses
     * by returning false, having changed nothing.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool OwnSection(UPARAM(meta = (TallyId = "sections")) const FString &Section, const FTallySectionCapture &Capture,
                    const FTallySectionRestore &Restore);

    /** As OwnSection. Check sees a payload before a load changes anything, and refuses it by returning false. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool OwnSectionWithCheck(UPARAM(meta = (TallyId = "sections")) const FString &Section,
                             const FTallySectionCapture &Capture, const FTallySectionRestore &Restore,
                             const FTallySectionRestore &Check);

    UFUNCTION(BlueprintPure, Category = "Tally|Sections")
    bool IsSectionOwned(UPARAM(meta = (TallyId = "sections")) const FString &Section) const;

    /** Captures one last time, and says whether there was an owner. The section stays. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Sections")
    bool DisownSection(UPARAM(meta = (TallyId = "sections")) const FString &Section);

protected:
    struct FOwner {
        FString Section;
        FTallySectionCapture Capture;
        /** Never followed, since the actor may be gone. */
        const AActor *Actor;
        tally::SectionOwner Native;
    };

    std::list<FOwner> Owners;

private:
    UFUNCTION()
    void DisownAtEndPlay(AActor *Actor, EEndPlayReason::Type Reason);

    template <typename FPredicate> bool DisownIf(FPredicate Leaves);
};
