#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyEventNodes.h"

#include "TallyLedgerNodes.generated.h"

/** The ledger: an integer for each entity and quantity. */
UCLASS(Abstract)
class TALLY_API UTallyLedgerNodes : public UTallyEventNodes {
    GENERATED_BODY()

public:
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool DefineQuantity(const FTallyQuantityDefinition &Definition);

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    FTallyQuantityDefinition DescribeQuantity(UPARAM(meta = (TallyId = "ledger")) const FString &Quantity) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    int64 GetQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity) const;

    /** Says whether the id is registered. One that is not gives 0, and is no error. */
    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    bool TryGetQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity,
                        int64 &Value) const;

    /** Gives the value after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 SetQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity, int64 Value);

    /** Gives the value after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 AddQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity, int64 Delta);

    /** Takes the whole amount or nothing, and says which. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool TrySpend(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity, int64 Amount);

    /** Moves the whole amount or nothing, and says which. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool Transfer(const FString &Payer, const FString &Payee,
                  UPARAM(meta = (TallyId = "ledger")) const FString &Quantity, int64 Amount);

    /** Gives the initial value, which it now reads. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 ResetQuantity(const FString &Entity, UPARAM(meta = (TallyId = "ledger")) const FString &Quantity);

    /** The registered ids of a category or, with none, all of them. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FString> ListQuantities(const FString &Category) const;

    /** The touched values of an entity or, with none, of all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FTallyQuantityEntry> ListTouched(const FString &Entity) const;

    /** One quantity for every entity that has any touched value. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FTallyQuantityEntry> ListColumn(UPARAM(meta = (TallyId = "ledger")) const FString &Quantity) const;

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<FString> ListEntities() const;

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    int64 QuantityKey(UPARAM(meta = (TallyId = "ledger")) const FString &Quantity) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Ledger")
    int64 GetQuantityByKey(int64 Entity, int64 Quantity) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 SetQuantityByKey(int64 Entity, int64 Quantity, int64 Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 AddQuantityByKey(int64 Entity, int64 Quantity, int64 Delta);

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool TrySpendByKey(int64 Entity, int64 Quantity, int64 Amount);

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    bool TransferByKey(int64 Payer, int64 Payee, int64 Quantity, int64 Amount);

    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    int64 ResetQuantityByKey(int64 Entity, int64 Quantity);

    /** Takes parallel arrays of keys and deltas, applies them whole or not at all, and gives the new values. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    TArray<int64> AddQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                const TArray<int64> &Deltas);

    /** As AddQuantities. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    TArray<int64> SetQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                const TArray<int64> &Values);

    /** As AddQuantities. It gives nothing unless every amount can be paid. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Ledger")
    TArray<int64> SpendQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                  const TArray<int64> &Amounts);

    /** The values of parallel arrays of keys, all from one moment. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Ledger")
    TArray<int64> GetQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities) const;

private:
    template <typename FBatch>
    TArray<int64> WriteBatch(FBatch Batch, const TArray<int64> &Entities, const TArray<int64> &Quantities,
                             const TArray<int64> &Amounts);
};
