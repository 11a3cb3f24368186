#pragma once

#include "Engine/World.h"

inline FString GetDebugStringForWorld(const UWorld *World) { return World->StandInRole; }
