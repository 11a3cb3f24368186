// Save game objects, files, snapshots, and what loads keep aside.

#include "Session.h"
#include "TallySaveGame.h"

TEST(a_save_game_carries_the_save_to_another_session) {
    FSession Before, After;
    UTallySaveGame Carried, Blank;
    FTallyLoadReport Report;
    Before.DefineFromText(uR"({"quantities": [{"id": "gems"}]})");
    Before.SetQuantity(u"Zoë", u"gems", 1);
    Before.SetQuantity(u"Zoë", u"gold", 7);
    EXPECT(Before.WriteToSaveGame(&Carried) && After.SetBoolFlag(u"stale", true));
    EXPECT(After.LoadFromSaveGame(&Carried, true, Report) && After.HasFlag(u"stale"));
    EXPECT(After.LoadFromSaveGame(&Carried, false, Report) && After.StateHash() == Before.StateHash());
    EXPECT(Report.GameVersion == 2 && Report.Loaded == 1 && Report.KeptAside == 1);
    EXPECT(testing::mentions(Narrow(Report.Notes[0]), "gems") && After.PurgeKeptAside() == 1);

    EXPECT(!After.LoadFromSaveGame(&Blank, false, Report) && Logged("save") && Report.Loaded == 0);
    EXPECT(!After.LoadFromSaveGame(nullptr, false, Report) && Logged("no save game"));
    EXPECT(!After.WriteToSaveGame(nullptr) && Logged("no save game") && After.GetQuantity(u"Zoë", u"gold") == 7);

    After.Deinitialize();
    const UTallySaveGame &Kept = Carried;
    EXPECT(!After.WriteToSaveGame(&Carried) && Logged("world") && Before.LoadFromSaveGame(&Kept, false, Report));
}

TEST(files_go_to_the_saved_folder_and_snapshots_roll_back) {
    FSession Tally;
    FTallyLoadReport Report;
    Tally.SetQuantity(u"p", u"gold", 1);
    EXPECT(Tally.SaveToFile(u"Slots/one.json") && std::filesystem::exists("Saved/Slots/one.json"));
    EXPECT(!Tally.SaveToFile(u"") && Logged("path") && std::filesystem::exists("Saved/Slots/one.json"));
    Tally.SetQuantity(u"p", u"gold", 2);
    const UTallySnapshot *Snapshot = Tally.TakeSnapshot();
    EXPECT(Tally.LoadFromFile(u"Slots/one.json", false, Report) && Report.Loaded == 1);
    EXPECT(Tally.GetQuantity(u"p", u"gold") == 1 && Tally.Rollback(Snapshot) && Tally.GetQuantity(u"p", u"gold") == 2);
    EXPECT(!Tally.LoadFromFile(u"none.json", false, Report) && Logged("none.json"));
    EXPECT(!Tally.Rollback(nullptr) && Logged("no snapshot"));
    OnAnotherThread([&] { EXPECT(!Tally.TakeSnapshot() && Logged("game thread")); });
}

TEST(loads_take_compact_saves_backups_and_later_games_on_request) {
    FSession Later, Tally;
    UTallySaveGame Text, Compact;
    FTallyLoadReport Report;
    Later.DefineFromText(uR"({"gameVersion": 3})");
    EXPECT(Later.SetQuantity(u"p", u"gold", 1) == 1 && Later.SaveToFile(u"later.tally"));
    EXPECT(Later.SetQuantity(u"p", u"gold", 2) == 2 && Later.SaveToFile(u"later.tally"));
    EXPECT(Later.WriteToSaveGame(&Text) && Later.WriteToSaveGame(&Compact, true));
    EXPECT(Text.TallySave[0] == '{' && Compact.TallySave[0] != '{');

    EXPECT(!Tally.LoadFromSaveGame(&Compact, false, Report) && Logged("3"));
    EXPECT(Tally.LoadFromSaveGame(&Compact, false, Report, true) && Tally.GetQuantity(u"p", u"gold") == 2);
    EXPECT(!Tally.LoadFromFile(u"later.tally", false, Report) && Logged("3"));
    EXPECT(Tally.LoadFromFile(u"later.tally", false, Report, true, true) && Tally.GetQuantity(u"p", u"gold") == 1);
}

TEST(a_migration_takes_what_was_kept_aside_and_a_reset_keeps_prefixes) {
    FSession Before, Tally;
    UTallySaveGame Carried;
    FTallyLoadReport Report;
    Before.DefineFromText(uR"({"quantities": [{"id": "gems"}, {"id": "pearls"}]})");
    for (const TCHAR *Quantity : {u"gems", u"pearls", u"gold", u"rep.smiths"}) {
        Before.SetQuantity(u"Zoë", Quantity, 7);
    }
    EXPECT(Before.WriteToSaveGame(&Carried) && Tally.LoadFromSaveGame(&Carried, false, Report));
    EXPECT(Tally.ListKeptAside(ETallyStore::World, u"").Num() == 2 &&
           Tally.ListKeptAside(ETallyStore::Ledger, u"gems").Num() == 1);
    const FTallyKeptEntry Gems = Tally.TakeKeptAside(ETallyStore::Ledger, u"gems")[0];
    EXPECT(Gems.Store == ETallyStore::Ledger && Gems.Reason == ETallyKeptReason::Unregistered);
    EXPECT(Narrow({Gems.Entity, Gems.Id, Gems.Payload.Text}) == FLines{"Zoë", "gems", ""} && Gems.Value.Integer == 7);
    EXPECT(Tally.TakeKeptAside(ETallyStore::World, u"").Num() == 1 && Tally.PurgeKeptAside() == 0);

    EXPECT(Tally.ResetKeeping({u"rep"}) && Tally.GetQuantity(u"Zoë", u"rep.smiths") == 7);
    EXPECT(Tally.GetQuantity(u"Zoë", u"gold") == 50);
}

TEST(strings_and_parts_load_with_renames_and_are_heard) {
    FSession Old, Tally;
    Old.SetQuantity(u"hero", u"gold", 7);
    EXPECT(Old.SetBoolFlag(u"met", true) && Old.SetSectionText(u"map", u"fog") && Old.SetGameVersion(1));
    EXPECT(Tally.RenameEntity(u"hero", u"p") && Tally.RenameFlag(u"met", u"met.smith") && Tally.GetGameVersion() == 2);
    UListener Listener;
    Tally.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    FTallyLoadReport Report;
    EXPECT(Tally.LoadFromString(ETallyStore::Ledger, Old.SaveToString(ETallyStore::Ledger), {}, Report));
    EXPECT(Listener.Heard == FLines{"p gold 7"} && Report.NoteDetails[0].Kind == ETallyNoteKind::Renamed);
    TArray<FTallySavePart> Parts;
    EXPECT(Old.SaveParts({ETallyStore::Flags}, Parts) && Parts.Num() == 2 && Tally.LoadParts(Parts, {}, Report));
    EXPECT(Tally.HasFlag(u"met.smith") && Narrow(Tally.GetSection(u"map").Text) == "fog");
}

TEST(a_snapshot_is_retaken_and_saved_as_it_was) {
    FSession Tally;
    UTallySaveGame Saved;
    FTallyLoadReport Report;
    UTallySnapshot *Snapshot = Tally.TakeSnapshot();
    EXPECT(Tally.SetQuantity(u"p", u"gold", 7) == 7 && Tally.RetakeSnapshot(Snapshot) &&
           Tally.ResetStore(ETallyStore::World));
    EXPECT(Tally.WriteSnapshotToSaveGame(Snapshot, &Saved, true) &&
           Tally.SaveSnapshotToFile(Snapshot, u"earlier.json"));
    EXPECT(Tally.InspectSaveGame(&Saved).GameVersion == 2 && Tally.InspectSaveFile(u"earlier.json").FormatVersion == 2);
    EXPECT(Tally.LoadFromSaveGame(&Saved, false, Report) && Tally.GetQuantity(u"p", u"gold") == 7);
    EXPECT(!Tally.RetakeSnapshot(nullptr) && Logged("no snapshot") &&
           Tally.InspectSaveGame(nullptr).FormatVersion == 0 && Logged("no save game"));
}
