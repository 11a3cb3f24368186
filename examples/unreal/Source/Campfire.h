#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "TallySaveTypes.h"

#include "Campfire.generated.h"

class UTallySubsystem;

/** A place to rest, which autosaves the game and keeps its own state in the save. */
UCLASS()
class ACampfire : public AActor {
    GENERATED_BODY()

public:
    /** Call it from BeginPlay. */
    bool Join(UTallySubsystem *Tally);
    void Rest(UTallySubsystem *Tally);

    /** What the player has carved into the log. */
    FString Carving;
    /** For the screen. */
    FString Notice;

private:
    UFUNCTION()
    FTallyPayload CaptureCarving();

    UFUNCTION()
    bool RestoreCarving(const FTallyPayload &Payload);

    UFUNCTION()
    void ShowSaved(const FTallyTaskResult &Result);
};
