#pragma once

#include "CoreMinimal.h"

struct UEdGraphSchema_K2 {
    static constexpr const TCHAR *PC_String = TEXT("string");
};
