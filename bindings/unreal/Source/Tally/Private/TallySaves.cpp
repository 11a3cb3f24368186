#include "HAL/FileManager.h"
#include "Misc/Paths.h"
#include "Nodes/TallySaveNodes.h"
#include "TallyConversions.h"
#include "TallyPaths.h"
#include "TallySaveGame.h"
#include "TallySnapshot.h"

namespace {

/** The library opens the file itself, so it needs the path as the operating system knows it. */
FString TallySavePath(const FString &Path) {
    if (Path.IsEmpty() || !FPaths::IsRelative(Path)) {
        return Path;
    }
    const FString InSaved = tally::unreal::StartingAt(FPaths::ProjectSavedDir(), Path);
    return IFileManager::Get().ConvertToAbsolutePathForExternalAppForWrite(*InSaved);
}

tally::LoadMode TallyLoadMode(bool bMerge) { return bMerge ? tally::LoadMode::merge : tally::LoadMode::replace; }

} // namespace

bool UTallySaveNodes::WriteToSaveGame(UTallySaveGame *SaveGame) {
    if (!SaveGame) {
        return Refuse("there is no save game object to write to");
    }
    const tally::Result<std::string> Saved = NativeWorld.save();
    if (Saved) {
        const std::string &Bytes = Saved.value();
        SaveGame->TallySave =
            TArray<uint8>(reinterpret_cast<const uint8 *>(Bytes.data()), static_cast<int32>(Bytes.size()));
    }
    return Succeeded(Saved);
}

bool UTallySaveNodes::LoadFromSaveGame(const UTallySaveGame *SaveGame, bool bMerge, FTallyLoadReport &Report) {
    Report = FTallyLoadReport();
    if (!SaveGame) {
        return Refuse("there is no save game object to load from");
    }
    const auto Loaded = NativeWorld.load(tally::unreal::ToBytes(SaveGame->TallySave), TallyLoadMode(bMerge));
    Report = ToUnreal(Loaded.value_or({}));
    return Succeeded(Loaded);
}

bool UTallySaveNodes::SaveToFile(const FString &Path) {
    return Succeeded(NativeWorld.save_file(ToText(TallySavePath(Path))));
}

bool UTallySaveNodes::LoadFromFile(const FString &Path, bool bMerge, FTallyLoadReport &Report) {
    const auto Loaded = NativeWorld.load_file(ToText(TallySavePath(Path)), TallyLoadMode(bMerge));
    Report = ToUnreal(Loaded.value_or({}));
    return Succeeded(Loaded);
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

int64 UTallySaveNodes::StateHash() const { return Take(NativeWorld.hash()); }
