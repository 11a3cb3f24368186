#pragma once

#include "CoreMinimal.h"

inline uint64 GFrameCounter = 0;
inline bool GIntraFrameDebuggingGameThread = false;
