// The structs of the effects' nodes. Times are in the game's own unit, which for UTallyClockComponent is seconds.

#pragma once

#include "CoreMinimal.h"
#include "TallyTypes.h"

#include "TallyEffectTypes.generated.h"

/** What each stack gives the combiner. */
USTRUCT(BlueprintType)
struct FTallyEffectModifier {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally", meta = (TallyId = "attributes"))
    FString Attribute;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Value = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Kind = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Order = 0;
};

USTRUCT(BlueprintType)
struct FTallyQuantityAdd {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally", meta = (TallyId = "ledger"))
    FString Quantity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Amount = 0;
};

USTRUCT(BlueprintType)
struct FTallyAttributeAdd {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally", meta = (TallyId = "attributes"))
    FString Attribute;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Amount = 0;
};

USTRUCT(BlueprintType)
struct FTallyEffectDefinition {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    /** At 0, it lasts until it is removed. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Duration = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 MaxStacks = 1;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyEffectModifier> Modifiers;
    /** The time between its ticks, at each of which every stack makes its adds. At 0, it has none. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Every = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyQuantityAdd> QuantityAdds;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyAttributeAdd> AttributeAdds;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString DisplayName;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Description;
    /** What older saves call it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FString> FormerIds;
    /** The game's own, such as a price. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyField> Fields = TArray<FTallyField>();
};

/** A time that never comes is infinity. Source and Scale are those of the newest stack. */
USTRUCT(BlueprintType)
struct FTallyActiveEffect {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Effect;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Stacks = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Remaining = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double UntilTick = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Source;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Scale = 1;
};
