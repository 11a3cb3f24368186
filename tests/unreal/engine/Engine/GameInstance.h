#pragma once

#include "Subsystems/GameInstanceSubsystem.h"

class UGameInstance : public UObject {
public:
    template <typename T> static T *GetSubsystem(const UGameInstance *Instance) {
        return Instance ? static_cast<T *>(Instance->StandInSubsystem) : nullptr;
    }

    UGameInstanceSubsystem *StandInSubsystem = nullptr;
};
