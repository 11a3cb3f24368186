#pragma once

#include "WorkspaceMenuStructure.h"

namespace WorkspaceMenu {
inline IWorkspaceMenuStructure GetMenuStructure() { return {}; }
} // namespace WorkspaceMenu
