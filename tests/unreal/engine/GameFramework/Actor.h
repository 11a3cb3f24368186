#pragma once

#include "Engine/EngineTypes.h"
#include "UObject/Object.h"

class UGameInstance;

class AActor : public UObject {
public:
    AActor() { StandInClass = &StandIn::ClassOf<AActor>; }

    UGameInstance *GetGameInstance() const { return StandInGame; }
    virtual void EndPlay(EEndPlayReason::Type Reason) { OnEndPlay.Broadcast(this, Reason); }

    TMulticastDelegate<AActor *, EEndPlayReason::Type> OnEndPlay;
    UGameInstance *StandInGame = nullptr;
};
