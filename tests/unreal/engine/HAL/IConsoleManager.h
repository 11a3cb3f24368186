#pragma once

#include "CoreMinimal.h"

class UWorld;
struct FOutputDevice;

enum EConsoleVariableFlags : uint8 { ECVF_Cheat = 1 };

using FConsoleCommandWithWorldArgsAndOutputDeviceDelegate =
    TDelegate<void, const TArray<FString> &, UWorld *, FOutputDevice &>;

namespace StandIn {
inline std::map<std::string, FConsoleCommandWithWorldArgsAndOutputDeviceDelegate> Commands;
}

struct FAutoConsoleCommandWithWorldArgsAndOutputDevice {
    FAutoConsoleCommandWithWorldArgsAndOutputDevice(const TCHAR *Name, const TCHAR *,
                                                    const FConsoleCommandWithWorldArgsAndOutputDeviceDelegate &Command,
                                                    uint32) {
        StandIn::Commands[StandIn::Narrow(Name)] = Command;
    }
    /** A copy of Unreal's would unregister the command as it ends. */
    FAutoConsoleCommandWithWorldArgsAndOutputDevice(const FAutoConsoleCommandWithWorldArgsAndOutputDevice &) = delete;
};
