// The structs of declared flags, fields and the check of definitions.

#pragma once

#include "CoreMinimal.h"
#include "TallyTypes.h"

#include "TallyDefinitionTypes.generated.h"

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
};

/** A named value of the game's own, in a definition or a slot's header. */
USTRUCT(BlueprintType)
struct FTallyField {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Name;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue Value;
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
