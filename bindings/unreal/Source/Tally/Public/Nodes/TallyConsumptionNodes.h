#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyFlagNodes.h"

#include "TallyConsumptionNodes.generated.h"

/** Consumption: a smoothed rate per day for each resource. */
UCLASS(Abstract)
class TALLY_API UTallyConsumptionNodes : public UTallyFlagNodes {
    GENERATED_BODY()

public:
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

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 ResourceKey(const FString &Resource) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Consumption")
    bool AddConsumptionByKey(int64 Resource, int64 Amount);

    UFUNCTION(BlueprintPure, Category = "Tally|Consumption")
    int64 GetConsumptionByKey(int64 Resource) const;
};
