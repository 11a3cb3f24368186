#include "Nodes/TallySaveNodes.h"
#include "TallyPaths.h"
#include "TallySaveConversions.h"
#include "TallySaveGame.h"
#include "TallySnapshot.h"

bool UTallySaveNodes::Reported(const tally::Result<tally::LoadReport> &Loaded, FTallyLoadReport &Report) const {
    Report = ToUnreal(Loaded.value_or({}));
    return Succeeded(Loaded);
}

template <typename FSource>
bool UTallySaveNodes::Write(const FSource &Source, UTallySaveGame *SaveGame, bool bCompact) const {
    if (!SaveGame) {
        return Refuse("there is no save game object to write to");
    }
    const tally::Result<std::string> Saved = bCompact ? Source.save_compact() : Source.save();
    if (Saved && Saved.value().size() > INT32_MAX) {
        return Refuse("the save is too large for a save game object");
    }
    if (Saved) {
        SaveGame->TallySave = tally::unreal::ToByteArray(Saved.value());
    }
    return Succeeded(Saved);
}

bool UTallySaveNodes::WriteToSaveGame(UTallySaveGame *SaveGame, bool bCompact) {
    return Write(NativeWorld, SaveGame, bCompact);
}

bool UTallySaveNodes::LoadFromSaveGame(const UTallySaveGame *SaveGame, bool bMerge, FTallyLoadReport &Report,
                                       bool bLaterGame) {
    Report = FTallyLoadReport();
    if (!SaveGame) {
        return Refuse("there is no save game object to load from");
    }
    const tally::LoadOptions Options = ToNative(FTallyLoadOptions{bMerge, bLaterGame});
    return Reported(NativeWorld.load(tally::unreal::ToBytes(SaveGame->TallySave), Options), Report);
}

bool UTallySaveNodes::SaveToFile(const FString &Path) {
    return Succeeded(NativeWorld.save_file(ToText(tally::unreal::SavePath(Path))));
}

bool UTallySaveNodes::LoadFromFile(const FString &Path, bool bMerge, FTallyLoadReport &Report, bool bLaterGame,
                                   bool bBackup) {
    const tally::LoadOptions Options = ToNative(FTallyLoadOptions{bMerge, bLaterGame, bBackup});
    return Reported(NativeWorld.load_file(ToText(tally::unreal::SavePath(Path)), Options), Report);
}

FString UTallySaveNodes::SaveToString(ETallyStore Store) { return ToUnreal(Take(NativeWorld.save(ToNative(Store)))); }

// Loading the ledger alone raises changes, so the next two loads go through Writing.

bool UTallySaveNodes::LoadFromString(ETallyStore Store, const FString &Save, const FTallyLoadOptions &Options,
                                     FTallyLoadReport &Report) {
    return Reported(Writing(ETallyStore::Ledger).load(ToNative(Store), ToText(Save), ToNative(Options)), Report);
}

bool UTallySaveNodes::LoadParts(const TArray<FTallySavePart> &Parts, const FTallyLoadOptions &Options,
                                FTallyLoadReport &Report) {
    std::vector<tally::SavePart> Given;
    for (const FTallySavePart &Part : Parts) {
        Given.push_back({ToNative(Part.Store), tally::unreal::ToUtf8(Part.Section), ToNative(Part.Payload)});
    }
    return Reported(Writing(ETallyStore::Ledger).load_parts(Given, ToNative(Options)), Report);
}

bool UTallySaveNodes::SaveParts(const TArray<ETallyStore> &Stores, TArray<FTallySavePart> &Parts) {
    std::vector<tally::Store> Wanted;
    for (const ETallyStore Store : Stores) {
        Wanted.push_back(ToNative(Store));
    }
    tally::Result<std::vector<tally::SavePart>> Saved = NativeWorld.save_parts(Wanted);
    const bool bSaved = Saved.ok();
    Parts = ToArray(Take(MoveTemp(Saved)), [](const tally::SavePart &Part) {
        return FTallySavePart{static_cast<ETallyStore>(Part.store), ToUnreal(Part.name), ToUnreal(Part.payload)};
    });
    return bSaved;
}

FTallySaveInfo UTallySaveNodes::InspectSaveGame(const UTallySaveGame *SaveGame) const {
    if (!SaveGame) {
        Refuse("there is no save game object to inspect");
        return {};
    }
    return ToUnreal(Take(tally::inspect_save(tally::unreal::ToBytes(SaveGame->TallySave))));
}

FTallySaveInfo UTallySaveNodes::InspectSaveFile(const FString &Path) const {
    return ToUnreal(Take(tally::inspect_save_file(ToText(tally::unreal::SavePath(Path)))));
}

int64 UTallySaveNodes::GetGameVersion() const { return Take(NativeWorld.game_version()); }

bool UTallySaveNodes::SetGameVersion(int64 Version) { return Succeeded(NativeWorld.set_game_version(Version)); }

bool UTallySaveNodes::RenameEntity(const FString &Former, const FString &Current) {
    return Succeeded(NativeWorld.rename_entity(ToText(Former), ToText(Current)));
}

bool UTallySaveNodes::RenameFlag(const FString &Former, const FString &Current) {
    return Succeeded(NativeWorld.rename_flag(ToText(Former), ToText(Current)));
}

TArray<FTallyKeptEntry> UTallySaveNodes::ListKeptAside(ETallyStore Store, const FString &Id) const {
    const tally::KeptAside Kept = NativeWorld.kept_aside();
    const auto Scope = ToNative(Store);
    return ToArray(Take(Id.IsEmpty() ? Kept.list(Scope) : Kept.list(Scope, ToText(Id))), tally::unreal::ToKeptEntry);
}

TArray<FTallyKeptEntry> UTallySaveNodes::TakeKeptAside(ETallyStore Store, const FString &Id) {
    const tally::KeptAside Kept = NativeWorld.kept_aside();
    const auto Scope = ToNative(Store);
    return ToArray(Take(Id.IsEmpty() ? Kept.take(Scope) : Kept.take(Scope, ToText(Id))), tally::unreal::ToKeptEntry);
}

int64 UTallySaveNodes::PurgeKeptAside() { return static_cast<int64>(Take(NativeWorld.purge())); }

UTallySnapshot *UTallySaveNodes::TakeSnapshot() {
    if (!IsInGameThread()) {
        Refuse("only the game thread may make a snapshot object; others can use Native().snapshot()");
        return nullptr;
    }
    tally::Result<tally::Snapshot> Taken = NativeWorld.snapshot();
    if (!Succeeded(Taken)) {
        return nullptr;
    }
    UTallySnapshot *Snapshot = NewObject<UTallySnapshot>(this);
    Snapshot->Native = MoveTemp(Taken).value();
    return Snapshot;
}

bool UTallySaveNodes::Rollback(const UTallySnapshot *Snapshot) {
    return Snapshot ? Succeeded(NativeWorld.rollback(Snapshot->Native)) : Refuse("there is no snapshot to return to");
}

bool UTallySaveNodes::RetakeSnapshot(UTallySnapshot *Snapshot) {
    return Snapshot ? Succeeded(NativeWorld.capture(Snapshot->Native)) : Refuse("there is no snapshot to overwrite");
}

bool UTallySaveNodes::WriteSnapshotToSaveGame(const UTallySnapshot *Snapshot, UTallySaveGame *SaveGame, bool bCompact) {
    return Snapshot ? Write(Snapshot->Native, SaveGame, bCompact) : Refuse("there is no snapshot to save");
}

bool UTallySaveNodes::SaveSnapshotToFile(const UTallySnapshot *Snapshot, const FString &Path) {
    return Snapshot ? Succeeded(Snapshot->Native.save_file(ToText(tally::unreal::SavePath(Path))))
                    : Refuse("there is no snapshot to save");
}

int64 UTallySaveNodes::StateHash() const { return Take(NativeWorld.hash()); }

int64 UTallySaveNodes::SnapshotHash(const UTallySnapshot *Snapshot) const {
    if (!Snapshot) {
        Refuse("there is no snapshot to hash");
        return 0;
    }
    return Take(Snapshot->Native.hash());
}

bool UTallySaveNodes::AcceptDiff(bool bHasBoth, int32 Limit) const {
    if (!bHasBoth) {
        return Refuse("one of the two sides of the diff is missing");
    }
    return Limit >= 0 || Refuse("the limit of a diff cannot be negative");
}

FTallyDiff UTallySaveNodes::DiffSnapshots(const UTallySnapshot *Earlier, const UTallySnapshot *Later,
                                          int32 Limit) const {
    if (!AcceptDiff(Earlier && Later, Limit)) {
        return {};
    }
    return ToUnreal(Take(Earlier->Native.diff(Later->Native, static_cast<std::uint32_t>(Limit))));
}

FTallyDiff UTallySaveNodes::DiffSaveGames(const UTallySaveGame *Earlier, const UTallySaveGame *Later,
                                          int32 Limit) const {
    using tally::unreal::ToBytes;
    if (!AcceptDiff(Earlier && Later, Limit)) {
        return {};
    }
    return ToUnreal(Take(
        tally::diff_saves(ToBytes(Earlier->TallySave), ToBytes(Later->TallySave), static_cast<std::uint32_t>(Limit))));
}
