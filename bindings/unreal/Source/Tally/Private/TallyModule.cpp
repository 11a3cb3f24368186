#include "TallyModule.h"

#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "TallyNative.h"

DEFINE_LOG_CATEGORY(LogTally);

class FTallyModule : public IModuleInterface {
public:
    virtual void StartupModule() override;

    static inline bool bHasLibrary = false;
};

bool tally::unreal::HasLibrary() { return FTallyModule::bHasLibrary; }

void FTallyModule::StartupModule() {
#if defined(TALLY_SHARED_LIBRARY)
    const FString Folder = IPluginManager::Get().FindPlugin(TEXT("Tally"))->GetBaseDir();
    const FString Path = FPaths::Combine(Folder, TEXT(TALLY_SHARED_LIBRARY));
    // Never freed, since objects that hold its handles can be collected after this module shuts down.
    bHasLibrary = FPlatformProcess::GetDllHandle(*Path) != nullptr;
    if (!bHasLibrary) {
        UE_LOG(LogTally, Error, TEXT("Cannot load %s, so there will be no Tally subsystem."), *Path);
    }
#else
    bHasLibrary = true;
#endif
}

IMPLEMENT_MODULE(FTallyModule, Tally)
