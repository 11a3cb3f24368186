// The structs of a debug screen. All of their text is ready to draw.

#pragma once

#include "CoreMinimal.h"
#include "TallyTypes.h"

#include "TallyInspectorTypes.generated.h"

/** What to show. */
USTRUCT(BlueprintType)
struct FTallyLook {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    /** Each word must be in the entity or in the id, in any case. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Search;
    /** The most rows of each store, and the most recent changes. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Limit = 200;
    /** Makes an attribute's detail its effective value, which runs the providers. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bEffective = false;
};

USTRUCT(BlueprintType)
struct FTallyRow {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyKind Kind = ETallyKind::Unset;
    /** False for a value that only reads its default. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bStored = false;
    /** False where Text is not all of the value. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bEditable = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    /** The entity and the id, for display. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Label;
    /** The value, as EditValue takes it back. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Text;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Detail;
};

/** The latest change of one value for one cause. A load, rollback or reset has no id. */
USTRUCT(BlueprintType)
struct FTallyRecentChange {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Label;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString OldText;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString NewText;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Cause;
    /** How many such changes it stands for. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Count = 0;
    /** Since the first look that saw it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double SecondsAgo = 0;
};

USTRUCT(BlueprintType)
struct FTallyView {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyRow> Rows;
    /** Newest first. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyRecentChange> Recent;
    /** Also counts the rows beyond the limit. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Total = 0;
};

/** An id that a picker can offer. */
USTRUCT(BlueprintType)
struct FTallyIdChoice {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString DisplayName;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Description;
};
