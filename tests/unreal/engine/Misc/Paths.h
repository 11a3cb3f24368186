#pragma once

#include "CoreMinimal.h"

namespace StandIn {
inline const TCHAR *ProjectFolder = TEXT("./");
}

struct FPaths {
    static FString ProjectDir() { return StandIn::ProjectFolder; }
    static FString ProjectSavedDir() { return Combine(ProjectDir(), TEXT("Saved/")); }
    static bool IsRelative(const FString &Path) { return std::filesystem::path(*Path).is_relative(); }
    static bool FileExists(const FString &Path) { return std::filesystem::is_regular_file(*Path); }
    static FString ConvertRelativePathToFull(const FString &Path) {
        return std::filesystem::absolute(*Path).u16string().c_str();
    }

    static FString Combine(const FString &Folder, const FString &Name) {
        return (std::u16string(*Folder) + u'/' + *Name).c_str();
    }
};
