#include "Nodes/TallyNodes.h"
#include "TallyConversions.h"
#include "TallyModule.h"

bool UTallyNodes::Record(const tally::Error *Failure) const {
    const FString Message = Failure ? tally::unreal::ToString(Failure->message) : FString();
    // A purchase that the player cannot afford is no fault.
    if (Failure && Failure->kind != tally::ErrorKind::declined) {
        UE_LOG(LogTally, Error, TEXT("%s"), *Message);
    }
    if (IsInGameThread()) {
        LatestError = Message;
        LatestErrorKind = Failure ? ToUnreal(Failure->kind) : ETallyError::None;
    }
    return !Failure;
}

bool UTallyNodes::Refuse(const char *Cause, tally::ErrorKind Kind) const {
    const tally::Error Failure{Kind, Cause};
    return Record(&Failure);
}

FString UTallyNodes::LastError() const { return IsInGameThread() ? LatestError : FString(); }

ETallyError UTallyNodes::LastErrorKind() const { return IsInGameThread() ? LatestErrorKind : ETallyError::None; }
