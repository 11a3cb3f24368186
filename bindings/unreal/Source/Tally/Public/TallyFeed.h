#pragma once

#include "CoreMinimal.h"
#include "TallyNative.h"
#include "UObject/Object.h"

#include "TallyFeed.generated.h"

/** A server's messages for one client. It ends at EndFeed, or when it is collected. */
UCLASS(BlueprintType)
class TALLY_API UTallyFeed : public UObject {
    GENERATED_BODY()

public:
    tally::Feed Native;
};
