#include "TallyGames.h"

#include "Engine/Engine.h"
#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "Misc/Paths.h"
#include "TallySubsystem.h"
#include "UnrealEngine.h"

TArray<FTallyGame> TallyRunningGames() {
    TArray<FTallyGame> Games;
    for (const FWorldContext &Context : GEngine->GetWorldContexts()) {
        const UWorld *World = Context.WorldType == EWorldType::PIE ? Context.World() : nullptr;
        const UGameInstance *Instance = World ? World->GetGameInstance() : nullptr;
        if (const UTallySubsystem *Tally = UGameInstance::GetSubsystem<UTallySubsystem>(Instance)) {
            Games.Add(FTallyGame{Context.PIEInstance, GetDebugStringForWorld(World), &Tally->NativeForNow()});
        }
    }
    return Games;
}

tally::Result<std::vector<tally::IdChoice>> TallyIdChoices(tally::Store Store, const FString &Search) {
    using tally::unreal::ToText;
    if (const TArray<FTallyGame> Games = TallyRunningGames(); Games.Num() > 0) {
        return Games[0].World->id_choices(Store, ToText(Search));
    }
    const tally::Result<tally::World> Project = tally::World::create();
    if (!Project) {
        return Project.error();
    }
    // Read each time, since another program edits it.
    const FString Path =
        FPaths::ConvertRelativePathToFull(FPaths::Combine(FPaths::ProjectDir(), tally::unreal::DefinitionsFile));
    const tally::Result<> Defined = Project.value().define_file(ToText(Path));
    return Defined ? Project.value().id_choices(Store, ToText(Search)) : Defined.error();
}
