#pragma once

#include "CoreMinimal.h"

struct FCoreDelegates {
    static inline FSimpleMulticastDelegate ApplicationWillEnterBackgroundDelegate;
};
