// The live view, its nodes and the console.

#include <sstream>

#include "Engine/Engine.h"
#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "HAL/PlatformTime.h"
#include "Misc/OutputDevice.h"
#include "Session.h"

namespace {

/** Splits the line at every space, as the engine does, and gives what the command printed. */
std::string Type(UTallySubsystem *Tally, const std::string &Line) {
    UGameInstance Game;
    Game.StandInSubsystem = Tally;
    UWorld World;
    World.StandInGame = Tally ? &Game : nullptr;
    std::istringstream Words(Line);
    std::string Name;
    Words >> Name;
    TArray<FString> Arguments;
    for (std::string Word; Words >> Word;) {
        Arguments.Add(tally::unreal::ToString(Word));
    }
    FOutputDevice Output;
    StandIn::Commands.at(Name).Execute(Arguments, &World, Output);
    return Output.StandInPrinted;
}

std::string OnScreen(const UObject &Owner) { return Narrow(GEngine->StandInScreen.at(Owner.GetUniqueID())); }

} // namespace

TEST(a_look_gives_rows_and_dated_changes) {
    FSession Tally;
    EXPECT(Tally.Look({ETallyStore::Ledger, {}}).Total == 0);
    EXPECT(Tally.EditValue(ETallyStore::Ledger, u"p", u"gold", u"7") && Tally.Look({}).Recent.Num() == 1);
    StandIn::Seconds += 2;
    const FTallyView View = Tally.Look({ETallyStore::Ledger, u"P", 1});
    const FTallyRow &Row = View.Rows[0];
    EXPECT(View.Total == 2 && View.Rows.Num() == 1 && Narrow(Row.Label) == "p / gold" && Narrow(Row.Text) == "7");
    EXPECT(Row.bStored && Row.bEditable && Row.Kind == ETallyKind::Integer);
    EXPECT(Narrow(View.Recent[0].OldText) == "50" && View.Recent[0].SecondsAgo == 2);
    EXPECT(Tally.ClearRecentChanges() && Tally.Look({}).Recent.Num() == 0);
    EXPECT(Tally.AddQuantity(u"p", u"gold", 1) == 8 && Tally.Look({}).Recent.Num() == 1);
    EXPECT(Tally.StopInspecting() && Tally.ClearRecentChanges() && Tally.Look({}).Recent.Num() == 0);
    EXPECT(Tally.Look({ETallyStore::World, {}, -1}).Total == 0 && Logged("limit"));
    OnAnotherThread([&] { EXPECT(!Tally.ShowLiveView({}) && Logged("game thread")); });
    EXPECT(Narrow(Tally.ListIdChoices(ETallyStore::World, u"SMITH")[0].Id) == "rep.smiths");
    EXPECT(testing::mentions(Narrow(Tally.GenerateIdConstants()), "kRepSmiths"));
}

TEST(the_console_edits_values_as_ordinary_writes) {
    FSession Tally;
    UListener Listener;
    Tally.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    EXPECT(testing::mentions(Type(&Tally, R"(Tally.Set Ledger "Old Zoë" gold 5000)"), "1000"));
    EXPECT(Listener.Heard == FLines{"Old Zoë gold 1000"});
    Type(&Tally, "Tally.Set flags sign 100%s off");
    EXPECT(Narrow(Tally.GetStringFlag(u"sign", u"")) == "100%s off");
    EXPECT(Type(&Tally, "Tally.List flags") == "Tally: 1 of 1 rows\nflags\n  sign = \"100%s off\" (string)");
    EXPECT(testing::mentions(Type(&Tally, "Tally.Explain attributes p speed"), "5"));

    EXPECT(testing::mentions(Type(&Tally, "Tally.Set ledger p gold lots"), "whole number") && Logged("lots"));
    for (const char *Unfit : {"Tally.Set flags sign", "Tally.Set gold 5", "Tally.Reset flags p sign"}) {
        EXPECT(testing::mentions(Type(&Tally, Unfit), "as in:") && Tally.HasFlag(u"sign"));
    }
    Type(&Tally, "Tally.Reset flags sign");
    EXPECT(!Tally.HasFlag(u"sign") && testing::mentions(Type(nullptr, "Tally.List"), "no game"));
}

TEST(the_live_view_follows_the_world_until_it_is_hidden_or_the_game_ends) {
    {
        FSession Tally;
        Type(&Tally, "Tally.Show gold");
        Tally.AddQuantity(u"p", u"gold", 1);
        Tally.AddQuantity(u"p", u"gold", 1);
        EXPECT(Tally.GetQuantity(u"p", u"glod") == 0 && Logged("glod"));
        FTSTicker::GetCoreTicker().Tick(0.1F);
        EXPECT(OnScreen(Tally) == "Tally: 0 of 0 rows");
        FTSTicker::GetCoreTicker().Tick(0.2F);
        EXPECT(OnScreen(Tally) == "Tally: 1 of 1 rows\nledger\n  p / gold = 52\nrecent\n  p / gold: 51 -> 52 (add) x2");
        EXPECT(!Tally.LastError().IsEmpty());
        Type(&Tally, "Tally.Hide");
        FTSTicker::GetCoreTicker().Tick(1);
        EXPECT(GEngine->StandInScreen.empty() && Tally.ShowLiveView({}));
    }
    EXPECT(GEngine->StandInScreen.empty());
}
