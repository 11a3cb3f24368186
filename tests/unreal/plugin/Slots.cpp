// Slots, and saves and loads in the background.

#include "Campfire.h"
#include "Misc/CoreDelegates.h"
#include "Session.h"

#include <ctime>
#include <fstream>

namespace {

struct UWaiter : UObject {
    std::vector<FTallyTaskResult> Results;
    const FTallyTaskHandler OnDone = FTallyTaskHandler::CreateUObject(this, &UWaiter::Hear);

    void Hear(const FTallyTaskResult &Result) {
        EXPECT(IsInGameThread());
        Results.push_back(Result);
    }
};

} // namespace

TEST(slot_nodes) {
    FSession Tally;
    FTallyLoadReport Report;
    FTallySlot Found;
    FString Chosen;
    const int64 Began = std::time(nullptr);
    Tally.SetQuantity(u"p", u"gold", 1);
    EXPECT(Tally.SaveToSlot(u"../Zoë", {u"Mill", {{u"day", {ETallyKind::Integer, false, 3, 0, {}}}}, {0, 255}}));
    const FTallySlot Slot = Tally.ListSlots()[0];
    EXPECT(Narrow({Slot.Name, Slot.Header.Title, Slot.Header.Fields[0].Name}) == FLines{"../Zoë", "Mill", "day"});
    EXPECT(Slot.Header.Fields[0].Value.Integer == 3 && Slot.Header.Thumbnail == TArray<uint8>{0, 255});
    EXPECT(Slot.GameVersion == 2 && Slot.FileBytes > 0 && Slot.SavedAt.ToUnixTimestamp() >= Began);

    EXPECT(Tally.SetQuantity(u"p", u"gold", 2) == 2 && Tally.SaveToSlot(u"../Zoë", {}));
    std::ofstream(tally::SaveSlots("Saved/SaveGames/Tally").list().value().at(0).path) << "damage";
    EXPECT(Tally.InspectSlot(u"../Zoë", Found) && Found.Condition == ETallySlotCondition::Damaged &&
           Found.bBackupLoads);
    EXPECT(!Found.Problem.IsEmpty() && !Tally.LoadFromSlot(u"../Zoë", {}, Report) && Logged("backup"));
    EXPECT(Tally.LoadFromSlot(u"../Zoë", {false, false, true}, Report) && Tally.GetQuantity(u"p", u"gold") == 1);

    EXPECT(Tally.Autosave(u"auto", 2, {}, Chosen) && Narrow(Chosen) == "auto-1" && Tally.CopySlot(Chosen, u"kept"));
    EXPECT(!Tally.Autosave(u"auto", -1, {}, Chosen) && Logged("at least one") && Chosen.IsEmpty());
    EXPECT(Tally.DeleteSlot(u"kept") && !Tally.DeleteSlot(u"kept") && !Tally.InspectSlot(u"kept", Found));
    EXPECT(!Tally.LoadFromSlot(u"kept", {}, Report) && Logged("kept") &&
           Tally.LastErrorKind() == ETallyError::FileNotFound);
    EXPECT(Tally.SaveToSlot(u"dated", {{}, {}, {}, FDateTime::FromUnixTimestamp(86400)}) &&
           Tally.LastErrorKind() == ETallyError::None);
    EXPECT(Tally.InspectSlot(u"dated", Found) && Found.SavedAt.ToUnixTimestamp() == 86400);
}

TEST(background_work_reports_in_order_on_a_later_frame) {
    FSession Tally;
    UWaiter Waiter;
    Tally.SlotFolder = u"Background";
    Tally.SetQuantity(u"p", u"gold", 1);
    Tally.AsyncSaveToSlot(u"one", {}, Waiter.OnDone);
    Tally.SetQuantity(u"p", u"gold", 2);
    Tally.AsyncAutosave(u"auto", 0, {}, Waiter.OnDone);
    EXPECT(Logged("at least one"));
    Tally.AsyncLoadFromSlot(u"one", {}, Waiter.OnDone);
    Tally.AsyncLoadFromFile(u"none.json", {}, Waiter.OnDone);
    FCoreDelegates::ApplicationWillEnterBackgroundDelegate.Broadcast();
    EXPECT(Tally.IsSavingOrLoading() && Waiter.Results.empty() && Tally.GetQuantity(u"p", u"gold") == 2);

    FTSTicker::GetCoreTicker().Tick(0);
    EXPECT(Logged("none.json") && !Tally.IsSavingOrLoading() && Tally.GetQuantity(u"p", u"gold") == 1);
    FString Latest;
    FTallyLoadReport Report;
    EXPECT(Tally.LoadLatestSlot(Latest, Report) && Narrow(Latest) == "one" && Report.Loaded == 1);
    const std::vector<FTallyTaskResult> &Results = Waiter.Results;
    EXPECT(Results.size() == 4 && Results.at(0).bSucceeded && Narrow(Results.at(0).Slot) == "one");
    EXPECT(!Results.at(1).bSucceeded && Results.at(2).bSucceeded && Results.at(2).Report.Loaded == 1);
    EXPECT(!Results.at(3).bSucceeded && testing::mentions(Narrow(Results.at(3).Error), "none.json"));
    EXPECT(Results.at(3).ErrorKind == ETallyError::FileNotFound && Results.at(0).ErrorKind == ETallyError::None);

    OnAnotherThread([&] {
        Tally.AsyncSaveToFile(u"worker.json", {});
        EXPECT(Logged("game thread") && !Tally.IsSavingOrLoading() && Logged("game thread"));
        Tally.FinishSavesAndLoads();
        EXPECT(Logged("game thread"));
    });
}

TEST(the_example_campfire_autosaves) {
    FSession Tally;
    ACampfire Fire;
    Tally.SlotFolder = u"Campfire";
    Fire.Rest(&Tally);
    Tally.FinishSavesAndLoads();
    EXPECT(Narrow(Fire.Notice) == "auto-1" && Narrow(Tally.ListSlots()[0].Header.Title) == "By the campfire");
}

TEST(quitting_waits_for_a_save_even_from_a_handler) {
    struct UQuitter : UObject {
        FSession Tally;
        void Quit(const FTallyFlagChange &) {
            Tally.AsyncSaveToFile(u"quit.tally", {});
            Tally.AsyncSaveToFile(u"blocked/below.tally", {});
            Tally.Deinitialize();
            EXPECT(std::filesystem::exists("Saved/quit.tally"));
        }
    } Quitter;
    std::filesystem::create_directories("Saved");
    std::ofstream("Saved/blocked") << "not a folder";
    Quitter.Tally.WatchFlag(u"", false, FTallyFlagHandler::CreateUObject(&Quitter, &UQuitter::Quit));
    Quitter.Tally.SetBoolFlag(u"over", true);
    EXPECT(Logged("blocked") && !FCoreDelegates::ApplicationWillEnterBackgroundDelegate.IsBound());
}
