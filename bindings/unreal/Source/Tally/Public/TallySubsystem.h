#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"
#include "Subsystems/GameInstanceSubsystem.h"
#include "TallyNative.h"
#include "TallyTypes.h"

#include "TallySubsystem.generated.h"

class UTallySaveGame;
class UTallySnapshot;

/**
 * One Tally world for each game instance, which lasts across levels.
 *
 * A node that fails changes nothing, logs the cause, keeps it in LastError, and returns false, zero or nothing.
 * Delegates run on the game thread. Only it may pass or disconnect one, or call TakeSnapshot; other nodes run anywhere.
 */
UCLASS()
class TALLY_API UTallySubsystem : public UGameInstanceSubsystem {
    GENERATED_BODY()

public:
    virtual bool ShouldCreateSubsystem(UObject *Outer) const override;
    virtual void Initialize(FSubsystemCollectionBase &Collection) override;
    virtual void Deinitialize() override;

    /** The same world through tally.hpp, with keys, batches and lambdas for every store. */
    const tally::World &Native() const { return NativeWorld; }

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyQuantityChanged OnQuantityChanged;

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyFlagChanged OnFlagChanged;

    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyAttributeChanged OnAttributeChanged;

    /** A load, a rollback or a reset replaced values without an event for each. Displays should read again. */
    UPROPERTY(BlueprintAssignable, Category = "Tally")
    FTallyReloaded OnReloaded;

    /** Why the game thread's latest node failed, or empty if it did not. */
    UFUNCTION(BlueprintPure, Category = "Tally")
    FString LastError() const;

    /** Registers a definitions file. The path is absolute, from FPaths, or relative to the project's folder. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool DefineFromFile(const FString &Path);

    /** Registers the text of a definitions file. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool DefineFromText(const FString &Definitions);

    /** Clears one store or, for a new game, the world. Definitions and delegates stay. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool ResetStore(ETallyStore Store);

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

    /** Ends what a Watch node or AttachProvider began, and says whether it was still going. */
    UFUNCTION(BlueprintCallable, Category = "Tally")
    bool Disconnect(int64 Handle);

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool DefineQuantity(const FTallyQuantityDefinition &Definition);

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    FTallyQuantityDefinition DescribeQuantity(const FString &Quantity) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    int64 GetQuantity(const FString &Entity, const FString &Quantity) const;

    /** Gives the value after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 SetQuantity(const FString &Entity, const FString &Quantity, int64 Value);

    /** Gives the value after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 AddQuantity(const FString &Entity, const FString &Quantity, int64 Delta);

    /** Takes the whole amount or nothing, and says which. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool TrySpend(const FString &Entity, const FString &Quantity, int64 Amount);

    /** Moves the whole amount or nothing, and says which. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool Transfer(const FString &Payer, const FString &Payee, const FString &Quantity, int64 Amount);

    /** Gives the initial value, which it now reads. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 ResetQuantity(const FString &Entity, const FString &Quantity);

    /** The registered ids of a category or, with none, all of them. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FString> ListQuantities(const FString &Category) const;

    /** The touched values of an entity or, with none, of all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FTallyQuantityEntry> ListTouched(const FString &Entity) const;

    /** One quantity for every entity that has any touched value. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FTallyQuantityEntry> ListColumn(const FString &Quantity) const;

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FString> ListEntities() const;

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    int64 QuantityKey(const FString &Quantity) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    int64 GetQuantityByKey(int64 Entity, int64 Quantity) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 SetQuantityByKey(int64 Entity, int64 Quantity, int64 Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 AddQuantityByKey(int64 Entity, int64 Quantity, int64 Delta);

    /** Takes parallel arrays of keys and deltas, applies them whole or not at all, and gives the new values. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    TArray<int64> AddQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                const TArray<int64> &Deltas);

    /**
     * Calls the handler until Disconnect or the end of its object. An empty name matches all.
     * With bPrefix, rep.faction also covers rep.faction.guild.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 WatchQuantity(const FString &Entity, const FString &Quantity, bool bPrefix,
                        const FTallyQuantityHandler &Handler);

    /** Only net moves from below the threshold to it or above, or back. Loads and removals never cross. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 WatchThreshold(const FString &Entity, const FString &Quantity, int64 Threshold,
                         const FTallyQuantityHandler &Handler);

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FTallyValue GetFlag(const FString &Flag) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool HasFlag(const FString &Flag) const;

    /** A flag that is unset, or of another kind, gives the fallback. */
    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool GetBoolFlag(const FString &Flag, bool bFallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    int64 GetIntFlag(const FString &Flag, int64 Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetFloatFlag(const FString &Flag, double Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FString GetStringFlag(const FString &Flag, const FString &Fallback) const;

    /** Overwrites both kind and value, and says whether that changed anything. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetBoolFlag(const FString &Flag, bool bValue);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetIntFlag(const FString &Flag, int64 Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetFloatFlag(const FString &Flag, double Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetStringFlag(const FString &Flag, const FString &Value);

    /** Says whether the flag was set. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool UnsetFlag(const FString &Flag);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Flags")
    TArray<FString> ListFlags() const;

    /** As WatchQuantity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    int64 WatchFlag(const FString &Flag, bool bPrefix, const FTallyFlagHandler &Handler);

    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool AddConsumption(const FString &Resource, int64 Amount);

    /** Adds an amount to each resource, in the order of ListResources. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool AddConsumptions(const TArray<int32> &Amounts);

    /** The smoothed consumption per day. */
    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 GetConsumption(const FString &Resource) const;

    /** Folds what was added into each rate. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool UpdateConsumption();

    /** Moves the clock on, runs the updates that fall due, and gives how many did. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    int64 AdvanceConsumption(int64 Ticks);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Consumption")
    TArray<FString> ListResources() const;

    /** The effective value: the base and the modifiers on the entity's chain, combined and clamped. */
    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    double GetAttribute(const FString &Entity, const FString &Attribute) const;

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    FTallyExplanation ExplainAttribute(const FString &Entity, const FString &Attribute) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    double GetAttributeBase(const FString &Entity, const FString &Attribute) const;

    /** Gives the base after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double SetAttributeBase(const FString &Entity, const FString &Attribute, double Value);

    /** Gives the base after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double AddAttributeBase(const FString &Entity, const FString &Attribute, double Delta);

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double ResetAttributeBase(const FString &Entity, const FString &Attribute);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    TArray<FString> ListAttributes() const;

    /** Whether a base changed since the last save or load. */
    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    bool AreAttributesDirty() const;

    /** The same for one entity's bases. A rollback, reset, merge or purge counts for every entity. */
    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    bool AreEntityAttributesDirty(const FString &Entity) const;

    /** Asked at each read of the entity and its descendants, until Disconnect or the end of its object. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    int64 AttachProvider(const FString &Entity, const FTallyProvider &Provider);

    /** For an entity and its descendants or, with no entity, for all that have none. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool SetCombiner(const FString &Entity, const FTallyCombiner &Combiner);

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool ClearCombiner(const FString &Entity);

    /** Makes the child also collect the parent's modifiers. An empty parent detaches it. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool SetEntityParent(const FString &Child, const FString &Parent);

    /** As WatchQuantity, for bases. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    int64 WatchAttribute(const FString &Entity, const FString &Attribute, bool bPrefix,
                         const FTallyAttributeHandler &Handler);

    /** Puts the world's save into the object, for Save Game to Slot. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool WriteToSaveGame(UTallySaveGame *SaveGame);

    /** Without bMerge, what the save does not mention returns to its default. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool LoadFromSaveGame(const UTallySaveGame *SaveGame, bool bMerge, FTallyLoadReport &Report);

    /** Atomic and durable, and keeps a backup. The path is absolute, from FPaths, or relative to the Saved folder. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool SaveToFile(const FString &Path);

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool LoadFromFile(const FString &Path, bool bMerge, FTallyLoadReport &Report);

    /** Drops the entries that loads kept aside for want of a definition, and counts them. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    int64 PurgeKeptAside();

    /** Keep it in a variable, or it is collected. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    UTallySnapshot *TakeSnapshot();

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool Rollback(const UTallySnapshot *Snapshot);

    /** Equal for equal states, in every engine. */
    UFUNCTION(BlueprintPure, Category = "Tally|Saves")
    int64 StateHash() const;

private:
    bool DispatchEachFrame(float DeltaSeconds);
    void BroadcastChanges();

    /** Records a node's outcome: null for success. Returns whether it succeeded. */
    bool Record(const tally::Error *Failure) const;
    bool Refuse(const char *Cause) const;

    template <typename T> bool Succeeded(const tally::Result<T> &Result) const {
        return Record(Result.ok() ? nullptr : &Result.error());
    }

    template <typename T> T Take(tally::Result<T> Result) const {
        return Succeeded(Result) ? MoveTemp(Result).value() : T();
    }

    bool AcceptDelegate(bool bIsBound) const;
    /** Holds the connection under NextHandle, which it returns, or returns 0 for a failure. */
    int64 Hold(tally::Result<tally::Connection> Made);

    template <typename FStore, typename FFilter, typename FHandler>
    int64 Watch(const FStore &Store, const FFilter &Filter, const FHandler &Handler);

    tally::Host NativeHost;
    tally::World NativeWorld;
    TMap<int64, tally::Connection> Connections;
    int64 NextHandle = 1;
    FTSTicker::FDelegateHandle TickerHandle;
    mutable FString LatestError;
};
