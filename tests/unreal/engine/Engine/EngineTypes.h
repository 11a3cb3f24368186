#pragma once

#include "CoreMinimal.h"

namespace EEndPlayReason {
enum Type : uint8 { Destroyed, LevelTransition };
}
