#pragma once

#include "UObject/Object.h"

class UGameInstance;

class UWorld : public UObject {
public:
    UGameInstance *GetGameInstance() const { return StandInGame; }

    UGameInstance *StandInGame = nullptr;
    FString StandInRole;
};
