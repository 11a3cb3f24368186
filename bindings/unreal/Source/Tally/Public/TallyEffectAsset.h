#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "TallyEffectTypes.h"

#include "TallyEffectAsset.generated.h"

/** An effect's definition, to edit in the Content Browser. DefineEffectFromAsset registers it. */
UCLASS(BlueprintType)
class TALLY_API UTallyEffectAsset : public UPrimaryDataAsset {
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tally", meta = (ShowOnlyInnerProperties))
    FTallyEffectDefinition Definition;
};
