#pragma once

#include "../../cpp/testing.hpp"
#include "TallySubsystem.h"

using FLines = std::vector<std::string>;

inline std::string Narrow(const FString &String) { return StandIn::Narrow(*String); }

inline FLines Narrow(const TArray<FString> &Strings) {
    FLines Lines;
    for (const FString &String : Strings) {
        Lines.push_back(Narrow(String));
    }
    return Lines;
}

/** Whether the log holds one error, which has this in it. Takes that error off the log. */
inline bool Logged(std::string_view Part) {
    const FLines Lines = std::exchange(StandIn::ErrorLog, {});
    return Lines.size() == 1 && testing::mentions(Lines[0], Part);
}

template <typename FWork> void OnAnotherThread(FWork Work) { std::thread(Work).join(); }

/** A game instance's subsystem, from start to end. An error that no test took off the log is a failure. */
struct FSession : UTallySubsystem {
    FSession() {
        FSubsystemCollectionBase Collection;
        UTallySubsystem::Initialize(Collection);
    }

    ~FSession() override {
        UTallySubsystem::Deinitialize();
        for (const std::string &Line : std::exchange(StandIn::ErrorLog, {})) {
            testing::expect(false, ("no error, but got: " + Line).c_str(), __FILE__, __LINE__);
        }
    }
};

struct UListener : UObject {
    FLines Heard;
    FTallyQuantityChange Quantity;
    FTallyFlagChange Flag;
    FTallyAttributeChange Attribute;
    FTallyEffectChange Effect;
    std::pair<ETallyStore, ETallyCause> Reload;

    void Hear(const std::string &What) {
        EXPECT(IsInGameThread());
        Heard.push_back(What);
    }
    void OnQuantity(const FTallyQuantityChange &Change) {
        Quantity = Change;
        Hear(Narrow(Change.Entity) + " " + Narrow(Change.Quantity) + " " + std::to_string(Change.NewValue));
    }
    void OnFlag(const FTallyFlagChange &Change) {
        Flag = Change;
        Hear(Narrow(Change.Flag));
    }
    void OnAttribute(const FTallyAttributeChange &Change) {
        Attribute = Change;
        Hear(Narrow(Change.Entity) + " " + Narrow(Change.Attribute));
    }
    void OnEffect(const FTallyEffectChange &Change) {
        Effect = Change;
        Hear(Narrow(Change.Entity) + " " + Narrow(Change.Effect) + " " + std::to_string(Change.NewStacks));
    }
    void OnReload(ETallyStore Store, ETallyCause Cause) {
        Reload = {Store, Cause};
        Hear("reloaded");
    }
};
