#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyAttributeNodes.h"
#include "TallyEffectTypes.h"

#include "TallyEffectNodes.generated.h"

class UTallyEffectAsset;

/** Effects: timed, stacking modifiers and periodic adds, and the clock that moves them. */
UCLASS(Abstract)
class TALLY_API UTallyEffectNodes : public UTallyAttributeNodes {
    GENERATED_BODY()

public:
    /** Registers an effect, or replaces its definition. The attributes and quantities that it names come first. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    bool DefineEffect(const FTallyEffectDefinition &Definition);

    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    bool DefineEffectFromAsset(const UTallyEffectAsset *Asset);

    UFUNCTION(BlueprintPure, Category = "Tally|Effects")
    FTallyEffectDefinition DescribeEffect(UPARAM(meta = (TallyId = "effects")) const FString &Effect) const;

    /** The registered ids. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Effects")
    TArray<FString> ListEffects() const;

    /** Adds a stack, up to the maximum, and starts the duration afresh. Gives the stacks. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int32 ApplyEffect(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect);

    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int32 ApplyEffectWith(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect,
                          const FTallyApplication &Application);

    /** Each removal gives the number of stacks that went. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 RemoveEffect(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect);

    /** From every entity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 RemoveEffectEverywhere(UPARAM(meta = (TallyId = "effects")) const FString &Effect);

    /** Only those of one effect's stacks that have this source, from one entity or, with none, from all. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 RemoveStacksOfSource(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect,
                               const FString &Source);

    /** From one entity or, with none, from all. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 RemoveEffectsOfSource(const FString &Entity, const FString &Source);

    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 RemoveAllEffects(const FString &Entity);

    UFUNCTION(BlueprintPure, Category = "Tally|Effects")
    int32 GetEffectStacks(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect) const;

    /** 0 if the entity lacks it, and infinity if it lasts until it is removed. */
    UFUNCTION(BlueprintPure, Category = "Tally|Effects")
    double GetEffectRemaining(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect) const;

    /** Those of an entity or, with none, of all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Effects")
    TArray<FTallyActiveEffect> ListActiveEffects(const FString &Entity) const;

    /** Moves effects by Elapsed, and consumption by Elapsed / DayLength days unless that length is 0. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    bool AdvanceClock(double Elapsed, double DayLength = 0);

    UFUNCTION(BlueprintPure, Category = "Tally|Effects")
    int64 EffectKey(UPARAM(meta = (TallyId = "effects")) const FString &Effect) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Effects", meta = (AutoCreateRefTerm = "Application"))
    int32 ApplyEffectByKey(int64 Entity, int64 Effect, const FTallyApplication &Application);

    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 RemoveEffectByKey(int64 Entity, int64 Effect);

    UFUNCTION(BlueprintPure, Category = "Tally|Effects")
    int32 GetEffectStacksByKey(int64 Entity, int64 Effect) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Effects")
    double GetEffectRemainingByKey(int64 Entity, int64 Effect) const;

    /** For clock components: advances the clock, unless one has already done so in this frame. */
    void FeedFrame(double Elapsed, double DayLength);

private:
    tally::Result<tally::EffectKey> Define(const FTallyEffectDefinition &Definition) const;

    uint64 FirstUnfedFrame = 0;
};
