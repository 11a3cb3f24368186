#pragma once

#include "CoreMinimal.h"

class IModuleInterface {
public:
    virtual ~IModuleInterface() = default;
    virtual void StartupModule() {}
    virtual void ShutdownModule() {}
};

struct FModuleManager {
    template <typename T> static T &LoadModuleChecked(const FName &) {
        static T Module;
        return Module;
    }

    template <typename T> static T *GetModulePtr(const FName &Name) { return &LoadModuleChecked<T>(Name); }
};

namespace StandIn {
std::unique_ptr<IModuleInterface> MakeTally();
std::unique_ptr<IModuleInterface> MakeTallyEditor();
/** For the last release's tests, which also run on this stand-in. */
inline std::unique_ptr<IModuleInterface> MakeModule() { return MakeTally(); }
} // namespace StandIn

#define IMPLEMENT_MODULE(Class, Name)                                                                                  \
    std::unique_ptr<IModuleInterface> StandIn::Make##Name() { return std::make_unique<Class>(); }
