#pragma once

#include "GameFramework/Actor.h"

enum ELevelTick : uint8 { LEVELTICK_All };

struct FActorComponentTickFunction {
    bool bCanEverTick = false;
};

class UActorComponent : public UObject {
public:
    /** For derived classes, where GENERATED_BODY would declare it. */
    using Super = UActorComponent;

    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction *) {}
    AActor *GetOwner() const { return GetTypedOuter<AActor>(); }

    FActorComponentTickFunction PrimaryComponentTick;
};
