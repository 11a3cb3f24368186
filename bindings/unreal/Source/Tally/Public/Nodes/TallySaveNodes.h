#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallySectionNodes.h"

#include "TallySaveNodes.generated.h"

class UTallySaveGame;
class UTallySnapshot;

/** Save game objects, files and snapshots. */
UCLASS(Abstract)
class TALLY_API UTallySaveNodes : public UTallySectionNodes {
    GENERATED_BODY()

public:
    /** Puts the world's save into the object, for Save Game to Slot. The compact form has a checksum. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool WriteToSaveGame(UTallySaveGame *SaveGame, bool bCompact = false);

    /** The options are those of FTallyLoadOptions. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool LoadFromSaveGame(const UTallySaveGame *SaveGame, bool bMerge, FTallyLoadReport &Report,
                          bool bLaterGame = false);

    /**
     * Atomic and durable, with a backup, and compact if the path ends in .tally.
     * The path is absolute, from FPaths, or relative to the Saved folder.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool SaveToFile(const FString &Path);

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool LoadFromFile(const FString &Path, bool bMerge, FTallyLoadReport &Report, bool bLaterGame = false,
                      bool bBackup = false);

    /** What loads could not place, in one store or the world. An empty id matches all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Saves")
    TArray<FTallyKeptEntry> ListKeptAside(ETallyStore Store, const FString &Id) const;

    /** Also removes the entries from the world, for a migration. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    TArray<FTallyKeptEntry> TakeKeptAside(ETallyStore Store, const FString &Id);

    /** Drops all that is kept aside, and counts it. */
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

    /** What StateHash gave when it was taken. */
    UFUNCTION(BlueprintPure, Category = "Tally|Saves")
    int64 SnapshotHash(const UTallySnapshot *Snapshot) const;

    /** A limit of 0 gives every difference. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Saves")
    FTallyDiff DiffSnapshots(const UTallySnapshot *Earlier, const UTallySnapshot *Later, int32 Limit = 0) const;

    /** The same for two saves, which it does not load. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Saves")
    FTallyDiff DiffSaveGames(const UTallySaveGame *Earlier, const UTallySaveGame *Later, int32 Limit = 0) const;

protected:
    bool Reported(const tally::Result<tally::LoadReport> &Loaded, FTallyLoadReport &Report) const;

private:
    bool AcceptDiff(bool bHasBoth, int32 Limit) const;
};
