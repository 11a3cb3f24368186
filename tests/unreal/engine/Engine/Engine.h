#pragma once

#include "CoreMinimal.h"

struct UEngine {
    void AddOnScreenDebugMessage(uint64 Key, float, FColor, const FString &Message) { StandInScreen[Key] = Message; }
    void RemoveOnScreenDebugMessage(uint64 Key) { StandInScreen.erase(Key); }

    std::map<uint64, FString> StandInScreen;
};

namespace StandIn {
inline UEngine Engine;
}

inline UEngine *GEngine = &StandIn::Engine;
