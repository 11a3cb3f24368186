#pragma once

#include "CoreMinimal.h"

using FCriticalSection = std::recursive_mutex;

struct FScopeLock : std::lock_guard<FCriticalSection> {
    explicit FScopeLock(FCriticalSection *Section) : lock_guard(*Section) {}
};
