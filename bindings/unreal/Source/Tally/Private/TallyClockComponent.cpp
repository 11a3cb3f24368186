#include "TallyClockComponent.h"

#include "Engine/GameInstance.h"
#include "GameFramework/Actor.h"
#include "TallySubsystem.h"

UTallyClockComponent::UTallyClockComponent() { PrimaryComponentTick.bCanEverTick = true; }

void UTallyClockComponent::TickComponent(float DeltaTime, ELevelTick TickType,
                                         FActorComponentTickFunction *TickFunction) {
    Super::TickComponent(DeltaTime, TickType, TickFunction);
    if (UTallySubsystem *Tally = UGameInstance::GetSubsystem<UTallySubsystem>(GetOwner()->GetGameInstance())) {
        Tally->FeedFrame(DeltaTime, SecondsPerDay);
    }
}
