#pragma once

#include "Engine/EngineTypes.h"
#include "UObject/Object.h"

class AActor : public UObject {
public:
    /** For derived classes, where GENERATED_BODY would declare it. */
    using Super = AActor;

    AActor() { StandInClass = &StandIn::ClassOf<AActor>; }

    virtual void BeginPlay() {}
    virtual void EndPlay(EEndPlayReason::Type Reason) { OnEndPlay.Broadcast(this, Reason); }

    TMulticastDelegate<AActor *, EEndPlayReason::Type> OnEndPlay;
};
