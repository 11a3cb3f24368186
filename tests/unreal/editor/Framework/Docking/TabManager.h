#pragma once

#include "Widgets/Docking/SDockTab.h"

struct FSpawnTabArgs {};
struct FWorkspaceItem {};

using FOnSpawnTab = TDelegate<TSharedRef<SDockTab>, const FSpawnTabArgs &>;

struct FTabSpawnerEntry {
    FTabSpawnerEntry &SetDisplayName(const FText &) { return *this; }
    FTabSpawnerEntry &SetGroup(const TSharedRef<FWorkspaceItem> &) { return *this; }

    FOnSpawnTab StandInSpawn;
};

struct FGlobalTabmanager {
    static const TSharedRef<FGlobalTabmanager> &Get() {
        static const auto Manager = MakeShared<FGlobalTabmanager>();
        return Manager;
    }

    FTabSpawnerEntry &RegisterNomadTabSpawner(const FName &Tab, const FOnSpawnTab &Spawn) {
        return StandInTabs[Tab] = {Spawn};
    }
    void UnregisterNomadTabSpawner(const FName &Tab) { StandInTabs.erase(Tab); }

    std::map<FName, FTabSpawnerEntry> StandInTabs;
};
