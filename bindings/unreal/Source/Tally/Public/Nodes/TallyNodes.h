#pragma once

#include "CoreMinimal.h"
#include "Subsystems/GameInstanceSubsystem.h"
#include "TallyErrorTypes.h"
#include "TallyNative.h"

#include "TallyNodes.generated.h"

/**
 * What all the nodes of UTallySubsystem share: the world, and the way to report a failure.
 *
 * Unreal has no partial classes, so each group of nodes is a class that derives from the group before it.
 */
UCLASS(Abstract)
class TALLY_API UTallyNodes : public UGameInstanceSubsystem {
    GENERATED_BODY()

public:
    /** Why the game thread's latest node failed, or empty if it did not. */
    UFUNCTION(BlueprintPure, Category = "Tally")
    FString LastError() const;

    /** The kind of that failure, to tell a missing save from a damaged or a newer one, for instance. */
    UFUNCTION(BlueprintPure, Category = "Tally")
    ETallyError LastErrorKind() const;

protected:
    /** Records a node's outcome: null for success. Returns whether it succeeded. */
    bool Record(const tally::Error *Failure) const;
    bool Refuse(const char *Cause, tally::ErrorKind Kind = tally::ErrorKind::invalid_argument) const;

    template <typename T> bool Succeeded(const tally::Result<T> &Result) const {
        return Record(Result.ok() ? nullptr : &Result.error());
    }

    template <typename T> T Take(tally::Result<T> Result) const {
        return Succeeded(Result) ? MoveTemp(Result).value() : T();
    }

    /** A node that can raise a change goes through Writing instead. */
    tally::World NativeWorld;

private:
    mutable FString LatestError;
    mutable ETallyError LatestErrorKind = ETallyError::None;
};
