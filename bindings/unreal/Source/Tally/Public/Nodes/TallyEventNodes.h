#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyNodes.h"
#include "TallyRelay.h"
#include "TallyTypes.h"

#include "TallyEventNodes.generated.h"

/** The change delegates, and the connections that the subsystem holds. */
UCLASS(Abstract)
class TALLY_API UTallyEventNodes : public UTallyNodes {
    GENERATED_BODY()

public:
    /**
     * The same world through tally.hpp, with keys, batches and lambdas for every store.
     * The plugin cannot see those writes coming, so from now on every store queues its changes for its delegate.
     */
    const tally::World &Native() const;

    /** As Native, but only the stores with a bound delegate queue changes. Call it again after binding one. */
    const tally::World &NativeForNow() const { return Writing(ETallyStore::World); }

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyQuantityChanged OnQuantityChanged;

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyFlagChanged OnFlagChanged;

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyAttributeChanged OnAttributeChanged;

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyEffectChanged OnEffectChanged;

    /** A load, a rollback or a reset replaced values without an event for each. Displays should read again. */
    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyReloaded OnReloaded;

    /** Ends what a Watch node, an Observe node or AttachProvider began, and says whether it was still going. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool Disconnect(int64 Handle);

    /**
     * Calls the handler until Disconnect or the end of its object. An empty name matches all.
     * With bPrefix, rep.faction also covers rep.faction.guild.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 WatchQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity,
                        bool bPrefix, const FTallyQuantityHandler &Handler);

    /** Only net moves from below the threshold to it or above, or back. Loads and removals never cross. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 WatchThreshold(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity,
                         int64 Threshold, const FTallyQuantityHandler &Handler, bool bPrefix = false);

    /** As WatchQuantity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    int64 WatchFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, bool bPrefix,
                    const FTallyFlagHandler &Handler);

    /** As WatchQuantity, for bases. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    int64 WatchAttribute(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute,
                         bool bPrefix, const FTallyAttributeHandler &Handler);

    /** As WatchQuantity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 WatchEffect(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect, bool bPrefix,
                      const FTallyEffectHandler &Handler);

    /** As WatchQuantity, with one call for all the matching changes of a write. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 WatchQuantityBatches(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity,
                               bool bPrefix, const FTallyQuantityBatchHandler &Handler);

    /** As WatchThreshold, with one call for all the values that a write takes across it. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 WatchThresholdBatches(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity,
                                int64 Threshold, bool bPrefix, const FTallyQuantityBatchHandler &Handler);

    /** As WatchQuantityBatches. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    int64 WatchFlagBatches(UPARAM(meta = (TallyId = "flags")) const FString &Flag, bool bPrefix,
                           const FTallyFlagBatchHandler &Handler);

    /** As WatchQuantityBatches. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    int64 WatchAttributeBatches(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute,
                                bool bPrefix, const FTallyAttributeBatchHandler &Handler);

    /** As WatchQuantityBatches. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Effects")
    int64 WatchEffectBatches(const FString &Entity, UPARAM(meta = (TallyId = "effects")) const FString &Effect,
                             bool bPrefix, const FTallyEffectBatchHandler &Handler);

    /**
     * Gives the value now, and whenever it differs for any reason, until Disconnect or the end of the observer's
     * object. An id that is not registered waits until it is.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 ObserveQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity,
                          const FTallyQuantityObserver &Observer);

    /** As ObserveQuantity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    int64 ObserveFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, const FTallyFlagObserver &Observer);

    /** As ObserveQuantity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    int64 ObserveAttributeBase(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute,
                               const FTallyBaseObserver &Observer);

protected:
    /** The world, for a write. It first subscribes the store's delegate, if bound; World stands for every store. */
    const tally::World &Writing(ETallyStore Store) const;

    void BroadcastReloads();
    void EndRelays();

    bool AcceptDelegate(bool bIsBound) const;
    /** Holds the connection under a handle that was taken from NextHandle. Returns that, or 0 for a failure. */
    int64 Hold(int64 Handle, tally::Result<tally::Connection> Made);

    TMap<int64, tally::Connection> Connections;
    int64 NextHandle = 1;

private:
    void UpdateRelays(ETallyStore Store, bool bForGood) const;

    /** `Begin` is given the lambda that calls the handler, and makes the connection. */
    template <typename FHandler, typename FBegin> int64 Connect(const FHandler &Handler, FBegin Begin);

    template <typename FStore, typename FFilter, typename FHandler>
    int64 Watch(const FStore &Store, const FFilter &Filter, const FHandler &Handler);

    template <typename FStore, typename FFilter, typename FHandler>
    int64 WatchBatches(const FStore &Store, const FFilter &Filter, const FHandler &Handler);

    mutable FTallyRelay QuantityRelay;
    mutable FTallyRelay FlagRelay;
    mutable FTallyRelay AttributeRelay;
    mutable FTallyRelay EffectRelay;
};
