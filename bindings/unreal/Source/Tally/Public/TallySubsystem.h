#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"
#include "Nodes/TallyReplicationNodes.h"

#include "TallySubsystem.generated.h"

/**
 * One Tally world for each game instance, which lasts across levels. Its stores' nodes are declared in Nodes/.
 *
 * A node that fails changes nothing, logs the cause, keeps it in LastError, and returns false, zero or nothing.
 * Delegates run on the game thread. Only it may pass or disconnect one, call TakeSnapshot, make or end a feed, use
 * the replica, or save and load in the background; other nodes run anywhere.
 */
UCLASS()
class TALLY_API UTallySubsystem : public UTallyReplicationNodes {
    GENERATED_BODY()

public:
    virtual bool ShouldCreateSubsystem(UObject *Outer) const override;
    virtual void Initialize(FSubsystemCollectionBase &Collection) override;
    virtual void Deinitialize() override;

    /** Clears one store or, for a new game, the world. Definitions and delegates stay. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool ResetStore(ETallyStore Store);

    /** A new game plus: resets all but the ids, flags and sections under these. meta also keeps meta.deaths. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool ResetKeeping(const TArray<FString> &Prefixes);

    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool ResetEntity(const FString &Entity);

    /** Also detaches its providers, combiner, parent and children, and ends its key. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool RemoveEntity(const FString &Entity);

    /** For the nodes that take keys. Never save one. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    int64 EntityKey(const FString &Entity);

    /** Applies the steps whole or not at all. FailedStep is the one that stopped them, from 0, or else -1. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool ApplySteps(const TArray<FTallyStep> &Steps, TArray<FTallyValue> &Results, int32 &FailedStep);

    /** Whether ApplySteps would succeed. It changes nothing, and LastError says why not. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally")
    bool CanApplySteps(const TArray<FTallyStep> &Steps, int32 &FailedStep) const;

private:
    bool RunSteps(const TArray<FTallyStep> &Steps, bool bOnlyTry, TArray<FTallyValue> &Results,
                  int32 &FailedStep) const;
    bool EachFrame(float DeltaSeconds);

    FTSTicker::FDelegateHandle TickerHandle;
    FDelegateHandle BackgroundHandle;
};
