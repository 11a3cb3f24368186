#pragma once

#include "Framework/Docking/TabManager.h"

struct IWorkspaceMenuStructure {
    TSharedRef<FWorkspaceItem> GetDeveloperToolsDebugCategory() const { return MakeShared<FWorkspaceItem>(); }
};
