#pragma once

#include "CoreMinimal.h"
#include "GameFramework/SaveGame.h"

#include "TallySaveGame.generated.h"

/** Carries a Tally save through Unreal's save slots. Derive your own save class from it to keep both in one slot. */
UCLASS(BlueprintType, Blueprintable)
class TALLY_API UTallySaveGame : public USaveGame {
    GENERATED_BODY()

public:
    /** The save, as UTF-8 text or in the compact form, which every other engine's Tally can load too. */
    UPROPERTY(SaveGame, BlueprintReadWrite, Category = "Tally")
    TArray<uint8> TallySave;
};
