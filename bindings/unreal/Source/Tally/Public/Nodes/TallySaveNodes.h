#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallySectionNodes.h"

#include "TallySaveNodes.generated.h"

class UTallySaveGame;
class UTallySnapshot;

/** Saves in objects, files, strings and parts; changes between releases; and snapshots. */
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

    /** The JSON of the whole world, or of one store alone. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    FString SaveToString(ETallyStore Store);

    /** Takes what SaveToString gave for the same store. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves", meta = (AutoCreateRefTerm = "Options"))
    bool LoadFromString(ETallyStore Store, const FString &Save, const FTallyLoadOptions &Options,
                        FTallyLoadReport &Report);

    /** For a save system of your own: each of these stores' JSON, then every section, all from one moment. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool SaveParts(const TArray<ETallyStore> &Stores, TArray<FTallySavePart> &Parts);

    /** Loads all the parts or none. A store with no part is left alone. A section with none goes, unless it merges. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves", meta = (AutoCreateRefTerm = "Options"))
    bool LoadParts(const TArray<FTallySavePart> &Parts, const FTallyLoadOptions &Options, FTallyLoadReport &Report);

    /** Reads a save's versions without loading it, even where it is too new to load. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Saves")
    FTallySaveInfo InspectSaveGame(const UTallySaveGame *SaveGame) const;

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Saves")
    FTallySaveInfo InspectSaveFile(const FString &Path) const;

    /** The running game's own number, which each save records. */
    UFUNCTION(BlueprintPure, Category = "Tally|Saves")
    int64 GetGameVersion() const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool SetGameVersion(int64 Version);

    /** From now on, loads give earlier saves' values of Former to Current. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool RenameEntity(const FString &Former, const FString &Current);

    /** As RenameEntity. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool RenameFlag(const FString &Former, const FString &Current);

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

    /** Overwrites a snapshot with the present state, so that a ring of them makes no garbage. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool RetakeSnapshot(UTallySnapshot *Snapshot);

    /** As WriteToSaveGame, for the state when the snapshot was taken. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool WriteSnapshotToSaveGame(const UTallySnapshot *Snapshot, UTallySaveGame *SaveGame, bool bCompact = false);

    /** As SaveToFile. It refuses to replace a later save that this run of the game wrote there. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    bool SaveSnapshotToFile(const UTallySnapshot *Snapshot, const FString &Path);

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
    template <typename FSource> bool Write(const FSource &Source, UTallySaveGame *SaveGame, bool bCompact) const;
    bool AcceptDiff(bool bHasBoth, int32 Limit) const;
};
