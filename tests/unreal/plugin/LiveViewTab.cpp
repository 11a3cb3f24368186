// The editor's tab.

#include "Boots.h"
#include "CoreGlobals.h"
#include "Editing.h"
#include "Framework/Docking/TabManager.h"
#include "Widgets/Text/STextBlock.h"

namespace {

FScreen OpenTab() {
    return FScreen(FGlobalTabmanager::Get()->StandInTabs.at(u"TallyLiveView").StandInSpawn.Execute({}));
}

} // namespace

TEST(the_tab_shows_rows_and_changes_and_edits_as_an_ordinary_write) {
    const FEditorSession Editor;
    const FScreen Tab = OpenTab();
    FPlaying Tally;
    UListener Listener;
    Tally.SetQuantity(u"p", u"gold", 7);
    Tab.Type("Search", "gold");
    EXPECT(Tab.Shows("Standalone|world|1 of 1 rows|Clear changes|ledger|p / gold|7|"));

    Tally.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    EXPECT(Tally.GetQuantity(u"p", u"glod") == 0 && Logged("glod"));
    const TSharedRef<SWidget> Box = Tab.Find("7");
    Tab.Type("7", "8", ETextCommit::OnUserMovedFocus);
    Tab.Type("7", "5000");
    EXPECT(Listener.Heard == FLines{"p gold 1000"} && Tab.Shows("|p / gold: 7 -> 1000 (set)|"));
    EXPECT(&*Tab.Find("1000") == &*Box && !Tally.LastError().IsEmpty());
    Tab.Type("1000", "lots");
    EXPECT(Tab.Shows("whole number"));
    Tab.Click("Explain");
    EXPECT(Tab.Shows(Narrow(Tally.ExplainValue(ETallyStore::Ledger, u"p", u"gold"))));
    Tab.Click("Clear changes");
    EXPECT(!Tab.Shows("->"));
    Tab.Click("Reset");
    EXPECT(Tally.GetQuantity(u"p", u"gold") == 50);
}

TEST(the_tabs_form_sets_a_value_that_has_no_row) {
    const FEditorSession Editor;
    FPlaying Tally;
    const FScreen Tab = OpenTab();
    Tab.Type("Id", "sign");
    Tab.Type("Value", std::string(300, 'a'));
    Tab.Click("Set");
    EXPECT(Tab.Shows("Choose a store") && !Tally.HasFlag(u"sign"));
    Tab.Click("world");
    Tab.Click("flags");
    Tab.Click("Set");
    EXPECT(Tab.Shows("1 of 1 rows") && !Tab.Shows("Choose a store"));

    // Enter in a row that shows only the start of its value must not cut the value.
    Tab.Type(Narrow(Tally.Look({ETallyStore::Flags, {}}).Rows[0].Text), "");
    EXPECT(Tally.GetStringFlag(u"sign", u"").Len() == 300);
}

TEST(the_tab_follows_the_chosen_game_from_one_play_to_the_next) {
    const FEditorSession Editor;
    const FScreen Tab = OpenTab();
    Tab.Type("Search", "who");
    {
        FPlaying Server(u"Server"), Client(u"Client 1");
        Server.SetIntFlag(u"who", 1);
        Client.SetIntFlag(u"who", 2);
        EXPECT(Tab.Shows("|who|1|"));
        Tab.Click("Server");
        Tab.Click("Client 1");
        Tab.Type("2", "3");
        EXPECT(Server.GetIntFlag(u"who", 0) == 1 && Client.GetIntFlag(u"who", 0) == 3);
    }
    Tab.Click("Clear changes");
    EXPECT(Tab.Shows("Play in the editor") && Tab.Shows("not running") && !Tab.Shows("who"));
    FPlaying Next;
    Next.SetIntFlag(u"who", 4);
    EXPECT(Tab.Shows("|who|4|"));
}

TEST(the_tab_dims_defaults_and_runs_no_provider_at_a_breakpoint) {
    const FEditorSession Editor;
    FPlaying Tally;
    UBoots Boots;
    const FScreen Tab = OpenTab();
    Tab.Type("Search", "speed");
    EXPECT(Boots.Buy(&Tally) && Tab.Shows("player / speed|5.0|") && Tab.Shows("7.0"));
    EXPECT(static_cast<STextBlock &>(*Tab.Find("player / speed")).StandInColour().bStandInSubdued);
    GIntraFrameDebuggingGameThread = true;
    EXPECT(Tab.Shows("player / speed|5.0||"));
    GIntraFrameDebuggingGameThread = false;
}
