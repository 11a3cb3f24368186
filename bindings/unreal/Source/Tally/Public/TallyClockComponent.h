#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"

#include "TallyClockComponent.generated.h"

/**
 * Feeds each frame's game time to Tally's clock, which moves effects and consumption. Add it to the game state.
 *
 * It follows pauses and time dilation as its actor does. Of several, only the first to tick in a frame counts.
 * On a replica it stands still.
 */
UCLASS(ClassGroup = "Tally", meta = (BlueprintSpawnableComponent))
class TALLY_API UTallyClockComponent : public UActorComponent {
    GENERATED_BODY()

public:
    UTallyClockComponent();

    virtual void TickComponent(float DeltaTime, ELevelTick TickType,
                               FActorComponentTickFunction *TickFunction) override;

    /** The length of consumption's day. At 0, only effects move. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tally", meta = (ClampMin = "0"))
    double SecondsPerDay = 600;
};
