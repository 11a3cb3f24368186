#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyFlagNodes.h"
#include "TallyConsumptionTypes.h"

#include "TallyConsumptionNodes.generated.h"

/** Consumption: a smoothed rate per day for each resource. */
UCLASS(Abstract)
class TALLY_API UTallyConsumptionNodes : public UTallyFlagNodes {
    GENERATED_BODY()

public:
    /** Registers a resource at the next position in the arrays, or replaces its definition in place. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool DefineResource(const FTallyResourceDefinition &Definition);

    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool ConfigureConsumption(const FTallyConsumptionSettings &Settings);

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    FTallyConsumptionSettings GetConsumptionSettings() const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool AddConsumption(UPARAM(meta = (TallyId = "consumption")) const FString &Resource, int64 Amount);

    /** Adds an amount to each resource, in the order of ListResources. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool AddConsumptions(const TArray<int32> &Amounts);

    /** The smoothed consumption per day. */
    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 GetConsumption(UPARAM(meta = (TallyId = "consumption")) const FString &Resource) const;

    /** Folds what was added into each rate. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool UpdateConsumption();

    /** Moves the clock on, runs the updates that fall due, and gives how many did. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    int64 AdvanceConsumption(int64 Ticks);

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 TicksUntilConsumptionUpdate() const;

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    FTallyCounter GetCounter(UPARAM(meta = (TallyId = "consumption")) const FString &Resource) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool SetCounter(UPARAM(meta = (TallyId = "consumption")) const FString &Resource, const FTallyCounter &Counter);

    /** Every resource's, in the order of ListResources. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Consumption")
    bool ReadConsumptions(TArray<int32> &Accumulators, TArray<int32> &Rates) const;

    /** Takes what ReadConsumptions gave. Resources past the end of the arrays return to zero. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool LoadConsumptions(const TArray<int32> &Accumulators, const TArray<int32> &Rates);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Consumption")
    TArray<FString> ListResources() const;

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 ResourceKey(UPARAM(meta = (TallyId = "consumption")) const FString &Resource) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool AddConsumptionByKey(int64 Resource, int64 Amount);

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 GetConsumptionByKey(int64 Resource) const;
};
