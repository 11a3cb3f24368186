// Where the editor finds worlds.

#pragma once

#include "CoreMinimal.h"
#include "TallyNative.h"

/** A game that plays in the editor. Keep only its Instance beyond the present call. */
struct FTallyGame {
    int32 Instance = INDEX_NONE;
    /** Such as Standalone or Client 1. */
    FString Name;
    const tally::World *World = nullptr;
};

TArray<FTallyGame> TallyRunningGames();

/** Those of a running game, which has what its code registered too, or else of the project's definitions file. */
tally::Result<std::vector<tally::IdChoice>> TallyIdChoices(tally::Store Store, const FString &Search);
