#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyAttributeNodes.h"

#include "TallySaveNodes.generated.h"

class UTallySaveGame;
class UTallySnapshot;

/** Save game objects, files and snapshots. */
UCLASS(Abstract)
class TALLY_API UTallySaveNodes : public UTallyAttributeNodes {
    GENERATED_BODY()

public:
    /** Puts the world's save into the object, for Save Game to Slot. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool WriteToSaveGame(UTallySaveGame *SaveGame);

    /** Without bMerge, what the save does not mention returns to its default. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool LoadFromSaveGame(const UTallySaveGame *SaveGame, bool bMerge, FTallyLoadReport &Report);

    /** Atomic and durable, and keeps a backup. The path is absolute, from FPaths, or relative to the Saved folder. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool SaveToFile(const FString &Path);

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool LoadFromFile(const FString &Path, bool bMerge, FTallyLoadReport &Report);

    /** Drops the entries that loads kept aside for want of a definition, and counts them. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    int64 PurgeKeptAside();

    /** Keep it in a variable, or it is collected. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    UTallySnapshot *TakeSnapshot();

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool Rollback(const UTallySnapshot *Snapshot);

    /** Equal for equal states, in every engine. */
    UFUNCTION(BlueprintPure, Category = "Tally|Saves")
    int64 StateHash() const;
};
