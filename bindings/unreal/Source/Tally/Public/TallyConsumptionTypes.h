// The structs of consumption's nodes.

#pragma once

#include "CoreMinimal.h"

#include "TallyConsumptionTypes.generated.h"

/** Classic reads low, and is for games that are balanced around its figures. */
UENUM(BlueprintType)
enum class ETallySmoothing : uint8 { Accurate, Classic };

/** A number left at 0 takes Tally's default. */
USTRUCT(BlueprintType)
struct FTallyConsumptionSettings {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallySmoothing Rule = ETallySmoothing::Accurate;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 TicksPerDay = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 UpdatesPerDay = 0;
    /** The share of the distance to the latest rate that one update covers. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Blend = 0;
};

/** All the state of one resource. */
USTRUCT(BlueprintType)
struct FTallyCounter {
    GENERATED_BODY()

    /** What was added since the last update. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Accumulator = 0;
    /** The consumption per day, before rounding. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Smoothed = 0;
    /** Whether it has had its first update. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bStarted = false;
};
