#pragma once

#include "CoreMinimal.h"

struct UEdGraphNode {
    FString GetPinMetaData(const FName &Pin, const FName &Key) { return StandInMetaData[Pin][Key]; }

    std::map<FName, std::map<FName, FString>> StandInMetaData;
};
