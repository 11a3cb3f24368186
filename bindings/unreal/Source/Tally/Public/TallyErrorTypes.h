#pragma once

#include "CoreMinimal.h"

#include "TallyErrorTypes.generated.h"

/** What kind of failure a node met. These are the TALLY_ERROR_ statuses of tally.h, in their order. */
UENUM(BlueprintType)
enum class ETallyError : uint8 {
    None,
    InvalidArgument,
    InvalidHandle,
    InvalidKey,
    InvalidText,
    UnknownId,
    InvalidDefinition,
    Declined,
    Limit,
    Cycle,
    NoCombiner,
    CallbackFailed,
    DamagedSave,
    NewerSave,
    FileNotFound,
    Io,
    Superseded,
    ShortBuffer,
    Panic,
    ReadOnly,
    BadMessage,
    Mismatch
};
