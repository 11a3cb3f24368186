#pragma once

#include "CoreMinimal.h"

struct FOutputDevice {
    void Log(const FString &Line) { StandInPrinted += StandIn::Narrow(*Line); }

    std::string StandInPrinted;
};
