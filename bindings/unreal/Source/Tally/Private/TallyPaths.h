#pragma once

#include "CoreMinimal.h"
#include "HAL/FileManager.h"
#include "Misc/Paths.h"

namespace tally::unreal {

/**
 * Starts a relative path at the folder, unless it is one of the engine's own: in a packaged game, FPaths gives
 * `../../../Game/Saved/` and its like, which start at the executable.
 */
inline FString StartingAt(const FString &Folder, const FString &Path) {
    return FPaths::IsRelative(Path) && !Path.StartsWith(TEXT("../")) ? FPaths::Combine(Folder, Path) : Path;
}

/** The library opens saves itself, so it needs their paths as the operating system knows them. */
inline FString SavePath(const FString &Path) {
    if (Path.IsEmpty() || !FPaths::IsRelative(Path)) {
        return Path;
    }
    return IFileManager::Get().ConvertToAbsolutePathForExternalAppForWrite(
        *StartingAt(FPaths::ProjectSavedDir(), Path));
}

} // namespace tally::unreal
