// The enums, structs and delegates of the nodes for sections, saves and slots.

#pragma once

#include "CoreMinimal.h"
#include "TallyDefinitionTypes.h"
#include "TallyErrorTypes.h"
#include "TallyTypes.h"

#include "TallySaveTypes.generated.h"

/** Encoded is bytes in another engine's own encoding of a value, such as a Godot Variant. */
UENUM(BlueprintType)
enum class ETallyPayloadKind : uint8 { Absent, Text, Bytes, Encoded };

UENUM(BlueprintType)
enum class ETallyKeptReason : uint8 { Unregistered, Superseded, Refused };

/** A Newer slot needs a newer release of the game. */
UENUM(BlueprintType)
enum class ETallySlotCondition : uint8 { Sound, Damaged, Newer };

/** What a section holds. Only the field that Kind names counts. */
USTRUCT(BlueprintType)
struct FTallyPayload {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyPayloadKind Kind = ETallyPayloadKind::Absent;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Text;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<uint8> Bytes;
};

/** One store's JSON, or one of the game's sections. */
USTRUCT(BlueprintType)
struct FTallySavePart {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::Sections;
    /** Empty for a store's JSON. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Section;
    /** Loading a store's part with an Absent one resets that store. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyPayload Payload;
};

/** What a load could not place. A refused section has a Payload, and anything else a Value. */
USTRUCT(BlueprintType)
struct FTallyKeptEntry {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyKeptReason Reason = ETallyKeptReason::Unregistered;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue Value;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyPayload Payload;
};

USTRUCT(BlueprintType)
struct FTallyLoadOptions {
    GENERATED_BODY()

    /** What the save does not mention stays, instead of returning to its default. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bMerge = false;
    /** Takes a save of a later game version, which a world that has a version otherwise refuses. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bLaterGame = false;
    /** Loads the backup of the slot or file. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bBackup = false;
};

USTRUCT(BlueprintType)
struct FTallySlotHeader {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Title;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyField> Fields;
    /** An image file's bytes. Import Buffer as Texture 2D shows a PNG or a JPEG. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<uint8> Thumbnail;
    /** In UTC. If it is set, a save records it in place of the present time. A listed slot leaves it unset. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FDateTime DateOverride = FDateTime(0);
};

/** What a load menu shows of a slot. */
USTRUCT(BlueprintType)
struct FTallySlot {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Name;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallySlotCondition Condition = ETallySlotCondition::Sound;
    /** Why it is not sound. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Problem;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bBackupLoads = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 GameVersion = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 FileBytes = 0;
    /** In UTC, to the second. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FDateTime SavedAt;
    /** The backup's, where the slot's own cannot be read. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallySlotHeader Header;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Path;
};

/** What a save says about itself. A format of 0 stands for a failure. */
USTRUCT(BlueprintType)
struct FTallySaveInfo {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 FormatVersion = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 GameVersion = 0;
};

/** How a save or a load in the background ended. */
USTRUCT(BlueprintType)
struct FTallyTaskResult {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    bool bSucceeded = false;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Error;
    /** The slot that a save wrote. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Slot;
    /** What a load did. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyLoadReport Report;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyError ErrorKind = ETallyError::None;
};

/** The side that lacks the value is Unset. */
USTRUCT(BlueprintType)
struct FTallyDifference {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    ETallyStore Store = ETallyStore::World;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Entity;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Id;
    /** Empty for a plain value. Otherwise it names a part, such as accumulator or remaining. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Field;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue OldValue;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FTallyValue NewValue;
    /** All of the above as one line. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    FString Text;
};

USTRUCT(BlueprintType)
struct FTallyDiff {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    TArray<FTallyDifference> Differences;
    /** Also counts those beyond the limit. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally")
    int64 Total = 0;
};

DECLARE_DYNAMIC_DELEGATE_RetVal(FTallyPayload, FTallySectionCapture);
DECLARE_DYNAMIC_DELEGATE_RetVal_OneParam(bool, FTallySectionRestore, const FTallyPayload &, Payload);

DECLARE_DYNAMIC_DELEGATE_OneParam(FTallyTaskHandler, const FTallyTaskResult &, Result);
