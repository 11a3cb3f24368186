#pragma once

#include "CoreMinimal.h"

namespace EWorldType {
enum Type : uint8 { Editor, PIE };
}

namespace EEndPlayReason {
enum Type : uint8 { LevelTransition };
}
