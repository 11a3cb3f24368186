// The enums, structs and delegates of the stores' Blueprint nodes.
//
// Entity ids and flag keys are case-sensitive. They are FString, never FName, and lists of them are arrays, since a
// TMap or TSet would merge those that differ only in case.

#pragma once

#include "CoreMinimal.h"

#include "TallyTypes.generated.h"

UENUM(BlueprintType)
enum class ETallyStore : uint8 { World, Ledger, Flags, Consumption, Attributes, Sections, Effects };

UENUM(BlueprintType)
enum class ETallyCause : uint8 {
    Set,
    Add,
    Spend,
    Transfer,
    Reset,
    Remove,
    Load,
    Rollback,
    Apply,
    Expire,
    Dispel,
    Tick,
    Settle,
    Replicate
};

UENUM(BlueprintType)
enum class ETallyKind : uint8 { Unset, Boolean, Integer, Float, String };

UENUM(BlueprintType)
enum class ETallyVerb : uint8 {
    GetQuantity,
    SetQuantity,
    AddQuantity,
    Spend,
    Transfer,
    ResetQuantity,
    GetFlag,
    SetFlag,
    RequireFlag,
    GetBase,
    SetBase,
    AddBase,
    ResetBase,
    AddBaseSingle,
    ApplyEffect,
    RemoveEffect,
    RequireEffect,
    Grant,
    RequireAtLeast,
    RequireAtMost,
};

/** FlatThenPercent takes a modifier of Kind 1 as a percentage, where 10 means +10%, and any other as flat. */
UENUM(BlueprintType)
enum class ETallyCombinerRule : uint8 { Additive, FlatThenPercent };

/** Only the field that Kind names counts. */
USTRUCT(BlueprintType)
struct FTallyValue {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyKind Kind = ETallyKind::Unset;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bBoolean = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Integer = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Float = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString String;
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

/** A bound counts only where its bHas field is set. */
USTRUCT(BlueprintType)
struct FTallyQuantityDefinition {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Initial = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bHasMinimum = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Minimum = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bHasMaximum = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Maximum = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString DisplayName;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Description;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Category;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Icon;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FString> FormerIds;
    /** The game's own, such as a price. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyField> Fields = TArray<FTallyField>();
};

USTRUCT(BlueprintType)
struct FTallyQuantityEntry {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Quantity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Value = 0;
};

USTRUCT(BlueprintType)
struct FTallyAttributeEntry {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Attribute;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Base = 0;
};

USTRUCT(BlueprintType)
struct FTallyQuantityChange {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Quantity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 OldValue = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 NewValue = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyCause Cause = ETallyCause::Set;
};

USTRUCT(BlueprintType)
struct FTallyFlagChange {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Flag;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue OldValue;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue NewValue;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyCause Cause = ETallyCause::Set;
};

/** A change to a base. Effective values have no events. */
USTRUCT(BlueprintType)
struct FTallyAttributeChange {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Attribute;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double OldValue = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double NewValue = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyCause Cause = ETallyCause::Set;
};

/** An effect began, from 0 stacks, changed its stacks, or ended, at 0. */
USTRUCT(BlueprintType)
struct FTallyEffectChange {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Effect;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 OldStacks = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 NewStacks = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyCause Cause = ETallyCause::Apply;
};

/** What a provider or combiner is asked about. The entity may be a descendant of the provider's own. */
USTRUCT(BlueprintType)
struct FTallyQuery {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Attribute;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Base = 0;
};

/** Tally gives none of these fields a meaning: your combiner does. */
USTRUCT(BlueprintType)
struct FTallyModifier {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Value = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Kind = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 Order = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Source;
    /** For the game to find its own record of the modifier. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Tag = 0;
};

/** How an effective value came about. Value is Combined, clamped. */
USTRUCT(BlueprintType)
struct FTallyExplanation {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Base = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyModifier> Modifiers;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int32 FailedProviders = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Combined = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bHasMinimum = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Minimum = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bHasMaximum = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Maximum = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Value = 0;
};

/** What sets one application of an effect apart. */
USTRUCT(BlueprintType)
struct FTallyApplication {
    GENERATED_BODY()

    /** Whatever gave it, such as an item's id. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Source;
    /** Multiplies this stack's modifiers and adds. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Scale = 1;
    /** Unless it is 0, it replaces the definition's. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Duration = 0;
};

/**
 * One step of a transaction. The ledger's verbs take Amount, the flags' FlagValue, and the attributes' Base.
 * ApplyEffect takes Application. RequireEffect needs at least Amount stacks or, with 0, none.
 * Grant adds the whole amount or declines, where AddQuantity would clamp. Use it for what is bought.
 */
USTRUCT(BlueprintType)
struct FTallyStep {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyVerb Verb = ETallyVerb::GetQuantity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally", meta = (TallyId = "world"))
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Payee;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Amount = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue FlagValue;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    double Base = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyApplication Application = FTallyApplication();
};

UENUM(BlueprintType)
enum class ETallyNoteKind : uint8 { Clamped, Renamed, Superseded, KeptAside };

/** What a load did to the entries of one id, flag, entity or section. */
USTRUCT(BlueprintType)
struct FTallyLoadNote {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyNoteKind Kind = ETallyNoteKind::Clamped;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    /** As the save has it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Name;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Count = 0;
};

/** The counts are of entries. */
USTRUCT(BlueprintType)
struct FTallyLoadReport {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 GameVersion = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Loaded = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Clamped = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Renamed = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Superseded = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 KeptAside = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FString> Notes;
    /** One for each of the notes. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyLoadNote> NoteDetails;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTallyQuantityChanged, const FTallyQuantityChange &, Change);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTallyFlagChanged, const FTallyFlagChange &, Change);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTallyAttributeChanged, const FTallyAttributeChange &, Change);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTallyEffectChanged, const FTallyEffectChange &, Change);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FTallyReloaded, ETallyStore, Store, ETallyCause, Cause);

DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyQuantityHandler, const FTallyQuantityChange &, Change);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyFlagHandler, const FTallyFlagChange &, Change);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyAttributeHandler, const FTallyAttributeChange &, Change);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyEffectHandler, const FTallyEffectChange &, Change);

DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyQuantityBatchHandler, const TArray<FTallyQuantityChange> &, Changes);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyFlagBatchHandler, const TArray<FTallyFlagChange> &, Changes);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyAttributeBatchHandler, const TArray<FTallyAttributeChange> &, Changes);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyEffectBatchHandler, const TArray<FTallyEffectChange> &, Changes);

DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyQuantityObserver, int64, Value);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyFlagObserver, const FTallyValue &, Value);
DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyBaseObserver, double, Value);

DECLARE_DYNAMIC_DELEGATE_RetVal_OneParam(TArray<FTallyModifier>, FTallyProvider, const FTallyQuery &, Query);
DECLARE_DYNAMIC_DELEGATE_RetVal_TwoParams(double, FTallyCombiner, const FTallyQuery &, Query,
                                          const TArray<FTallyModifier> &, Modifiers);
