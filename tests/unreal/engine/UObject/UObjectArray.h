#pragma once

#include "CoreMinimal.h"

struct FUObjectArray {
    /** The stand-in never reuses an object's index, so that can serve. */
    int32 AllocateSerialNumber(int32 Index) { return Index; }
};

inline FUObjectArray GUObjectArray;
