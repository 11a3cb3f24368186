#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"
#include "Nodes/TallyInspectorNodes.h"

#include "TallySubsystem.generated.h"

/**
 * One Tally world for each game instance, which lasts across levels. Its stores' nodes are declared in Nodes/.
 *
 * A node that fails changes nothing, logs the cause, keeps it in LastError, and returns false, zero or nothing.
 * Delegates run on the game thread. Only it may pass or disconnect one, make or end a world, a snapshot or a feed, use
 * the replica or the live view, or save and load in the background; other nodes run anywhere.
 */
UCLASS(BlueprintType)
class TALLY_API UTallySubsystem : public UTallyInspectorNodes {
    GENERATED_BODY()

public:
    virtual bool ShouldCreateSubsystem(UObject *Outer) const override;
    virtual void Initialize(FSubsystemCollectionBase &Collection) override;
    virtual void Deinitialize() override;

    /** Another world with the same nodes and no definitions. It lasts until EndWorld, or until this one ends. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    UTallySubsystem *CreateWorld();

    /** Ends a world that this one's CreateWorld gave. Its nodes fail from then on. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool EndWorld(UTallySubsystem *Other);

    /** Calls the delegates now for other threads' changes, which otherwise wait for the next frame. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool DispatchChanges();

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

    UFUNCTION(BlueprintPure, Category = "Tally")
    FString EntityName(int64 Entity) const;

    /**
     * Applies the steps whole or not at all. FailedStep is the one that stopped them, from 0, or else -1.
     * With bDeferDelegates, their changes are told at the next write, the next frame or DispatchChanges.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally", meta = (AdvancedDisplay = "bDeferDelegates"))
    bool ApplySteps(const TArray<FTallyStep> &Steps, TArray<FTallyValue> &Results, int32 &FailedStep,
                    bool bDeferDelegates = false);

    /** Whether ApplySteps would succeed. It changes nothing, and LastError says why not. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally")
    bool CanApplySteps(const TArray<FTallyStep> &Steps, int32 &FailedStep) const;

    /** As CanApplySteps, with the results that ApplySteps would give. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally")
    bool RehearseSteps(const TArray<FTallyStep> &Steps, TArray<FTallyValue> &Results, int32 &FailedStep) const;

private:
    /** With no delivery, it only rehearses them. */
    bool RunSteps(const TArray<FTallyStep> &Steps, std::optional<tally::Delivery> Delivery,
                  TArray<FTallyValue> &Results, int32 &FailedStep) const;
    bool Begin(const tally::Host &Host);
    void End();
    bool EachFrame(float DeltaSeconds);

    /** Only the game instance's own subsystem has a host. The worlds that it makes share that one. */
    tally::Host NativeHost;
    const tally::Host *SharedHost = nullptr;

    UPROPERTY()
    TArray<TObjectPtr<UTallySubsystem>> OtherWorlds;

    FTSTicker::FDelegateHandle TickerHandle;
    FDelegateHandle BackgroundHandle;
};
