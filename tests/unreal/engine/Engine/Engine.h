#pragma once

#include "Engine/EngineTypes.h"

class UWorld;

struct FWorldContext {
    UWorld *World() const { return StandInWorld; }

    EWorldType::Type WorldType;
    int32 PIEInstance;
    UWorld *StandInWorld;
};

struct UEngine {
    void AddOnScreenDebugMessage(uint64 Key, float, FColor, const FString &Message) { StandInScreen[Key] = Message; }
    void RemoveOnScreenDebugMessage(uint64 Key) { StandInScreen.erase(Key); }
    const TArray<FWorldContext> &GetWorldContexts() const { return StandInContexts; }

    std::map<uint64, FString> StandInScreen;
    TArray<FWorldContext> StandInContexts;
};

namespace StandIn {
inline UEngine Engine;
}

inline UEngine *GEngine = &StandIn::Engine;
