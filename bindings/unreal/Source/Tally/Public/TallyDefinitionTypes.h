// The definitions of flags, attributes and resources, and the mistakes of a file.

#pragma once

#include "CoreMinimal.h"
#include "TallyTypes.h"

#include "TallyDefinitionTypes.generated.h"

UENUM(BlueprintType)
enum class ETallyBoundKind : uint8 { Unbounded, Fixed, Attribute };

USTRUCT(BlueprintType)
struct FTallyFlagDefinition {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Key;
    /** What it reads while it is unset. The flag keeps this value's kind. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue Default;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Description;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FString> FormerKeys;
    /** The game's own, such as a price. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyField> Fields = TArray<FTallyField>();
};

/** Only the field that Kind names counts. */
USTRUCT(BlueprintType)
struct FTallyBound {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyBoundKind Kind = ETallyBoundKind::Unbounded;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Value = 0;
    /** Its effective value, for the same entity, is the bound. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally", meta = (TallyId = "attributes"))
    FString Attribute;
};

USTRUCT(BlueprintType)
struct FTallyAttributeDefinition {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double DefaultBase = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyBound Minimum;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyBound Maximum;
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

USTRUCT(BlueprintType)
struct FTallyResourceDefinition {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    /** What older saves call it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FString> FormerIds;
    /** The game's own, such as a price. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyField> Fields = TArray<FTallyField>();
};

/** One fault in a definitions file. */
USTRUCT(BlueprintType)
struct FTallyMistake {
    GENERATED_BODY()

    /** Such as quantities. Empty if the mistake is in no list. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString List;
    /** The position in that list, from 0, or else -1. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Entry = INDEX_NONE;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    /** As JSON spells it. Empty if the entry as a whole is at fault. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Field;
    /** From 1, or 0 if it is not known. In a table it is the row. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Line = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Cause;
    /** The cause with its position. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Message;
};
