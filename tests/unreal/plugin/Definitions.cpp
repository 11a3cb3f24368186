// Observers, grants, declared flags, fields, tables and diffs.

#include <fstream>

#include "Session.h"
#include "Shop.h"
#include "TallySaveGame.h"

namespace {

struct UDisplay : UObject {
    std::vector<double> Shown;

    void ShowQuantity(int64 Value) { Shown.push_back(static_cast<double>(Value)); }
    void ShowFlag(const FTallyValue &Value) { ShowQuantity(Value.Integer); }
    void ShowBase(double Value) { Shown.push_back(Value); }
};

} // namespace

TEST(observers_follow_writes_declarations_and_resets) {
    FSession Tally;
    UDisplay Display;
    const int64 Gold =
        Tally.ObserveQuantity(u"p", u"gold", FTallyQuantityObserver::CreateUObject(&Display, &UDisplay::ShowQuantity));
    Tally.ObserveAttributeBase(u"p", u"speed", FTallyBaseObserver::CreateUObject(&Display, &UDisplay::ShowBase));
    Tally.ObserveFlag(u"run.lives", FTallyFlagObserver::CreateUObject(&Display, &UDisplay::ShowFlag));
    EXPECT(Tally.DefineFlag({u"run.lives", {ETallyKind::Integer, false, 3, 0, {}}, u"Tries left", {u"tries"}}));
    Tally.AddQuantity(u"p", u"gold", 1);
    Tally.ResetStore(ETallyStore::World);
    EXPECT(Tally.Disconnect(Gold) && Tally.AddQuantity(u"p", u"gold", 2) == 52);
    EXPECT(Display.Shown == std::vector<double>{50, 5, 0, 3, 51, 50});

    EXPECT(!Tally.HasFlag(u"run.lives") && Tally.GetNumberFlag(u"run.lives", 0) == 3);
    EXPECT(Tally.GetNumberFlagByKey(Tally.FlagKey(u"run.lives"), 0) == 3);
    EXPECT(Narrow(Tally.DescribeFlag(u"run.lives").FormerKeys) == FLines{"tries"});
    EXPECT(Tally.SetBoolFlag(u"met", true) && Tally.SetBoolFlag(u"run.won", true));
    EXPECT(Narrow(Tally.ListFlagsUnder(u"run")) == FLines{"run.won"} &&
           Narrow(Tally.ListDeclaredFlags(u"")) == FLines{"run.lives"});
    EXPECT(Tally.SetDeclaredFlagsOnly(true) && !Tally.SetBoolFlag(u"mte", true) && Logged("mte"));
}

TEST(a_table_gives_goods_and_their_fields) {
    FSession Tally;
    TArray<FTallyMistake> Mistakes;
    EXPECT(!Tally.CheckDefinitionsText(u"id,max\naxe,lots\n", u"quantities.csv", Mistakes));
    EXPECT(Mistakes[0].Line == 2 && Mistakes[0].Entry == 0 && Narrow(Mistakes[0].Field) == "max");
    std::ofstream("Config/quantities.csv") << "id,max,price,unit,sharp\naxe,1,20,each,true\n";
    EXPECT(Tally.CheckDefinitionsFile(u"Config/quantities.csv", Mistakes) &&
           Tally.DefineFromFile(u"Config/quantities.csv"));
    const ETallyStore Ledger = ETallyStore::Ledger;
    EXPECT(Tally.SetFields(Ledger, u"gold", Tally.ListFields(Ledger, u"axe")) &&
           Tally.GetNumberField(Ledger, u"gold", u"price", 0) == 20);
    EXPECT(Tally.GetBoolField(Ledger, u"axe", u"sharp", false) &&
           Narrow(Tally.GetStringField(Ledger, u"axe", u"unit", u"")) == "each");

    const TArray<FTallyStep> Purchase{
        {ETallyVerb::RequireAtLeast, u"p", u"gold", {}, 1, {}},
        {ETallyVerb::Spend, u"p", u"gold", {}, Tally.GetIntField(Ledger, u"axe", u"price", 0), {}},
        {ETallyVerb::Grant, u"p", u"axe", {}, 1, {}},
        {ETallyVerb::RequireAtMost, u"p", u"gold", {}, 40, {}}};
    TArray<FTallyValue> Results;
    int32 FailedStep = 0;
    EXPECT(Tally.CanApplySteps(Purchase, FailedStep) && Tally.ApplySteps(Purchase, Results, FailedStep));
    EXPECT(!Tally.CanApplySteps(Purchase, FailedStep) && FailedStep == 2 && Tally.GetQuantity(u"p", u"gold") == 30);
    EXPECT(CanBuyAxe(&Tally) && Tally.SetQuantity(u"player", u"axe", 1) == 1 && !CanBuyAxe(&Tally));
}

TEST(snapshots_and_save_games_are_compared) {
    FSession Tally;
    UTallySaveGame Earlier, Later;
    const UTallySnapshot *Before = Tally.TakeSnapshot();
    EXPECT(Tally.SnapshotHash(Before) == Tally.StateHash() && Tally.WriteToSaveGame(&Earlier));
    EXPECT(Tally.SetQuantity(u"p", u"gold", 7) == 7 && Tally.WriteToSaveGame(&Later, true));
    for (const FTallyDiff &Diff :
         {Tally.DiffSnapshots(Before, Tally.TakeSnapshot()), Tally.DiffSaveGames(&Earlier, &Later)}) {
        EXPECT(Diff.Total == 1 && Narrow(Diff.Differences[0].Id) == "gold" &&
               Diff.Differences[0].NewValue.Integer == 7);
    }
    EXPECT(Tally.DiffSnapshots(Before, nullptr).Total == 0 && Logged("missing"));
}

TEST(each_store_defines_in_code_and_keeps_its_fields) {
    FSession Tally;
    const TArray<FTallyField> Priced{{u"price", {ETallyKind::Integer, false, 7, 0, {}}}};
    const auto DefineTwice = [&](auto Definition, auto Define, auto Describe) {
        Definition.Fields = Priced;
        EXPECT((Tally.*Define)(Definition) && (Tally.*Define)((Tally.*Describe)(u"axe")));
    };
    FTallyQuantityDefinition Quantity;
    FTallyEffectDefinition Effect;
    Quantity.Id = Effect.Id = u"axe";
    const FTallyBound Floor{ETallyBoundKind::Fixed, 1, {}}, Cap{ETallyBoundKind::Attribute, 0, u"speed"};
    DefineTwice(Quantity, &FSession::DefineQuantity, &FSession::DescribeQuantity);
    DefineTwice(Effect, &FSession::DefineEffect, &FSession::DescribeEffect);
    DefineTwice(FTallyFlagDefinition{u"axe", {ETallyKind::Boolean, false, 0, 0, {}}, {}, {}}, &FSession::DefineFlag,
                &FSession::DescribeFlag);
    DefineTwice(FTallyAttributeDefinition{u"axe", 2, Floor, Cap, {}, {}, {}}, &FSession::DefineAttribute,
                &FSession::DescribeAttribute);
    EXPECT(Tally.DefineResource({u"axe", {}, Priced}));
    for (const ETallyStore Store : {ETallyStore::Ledger, ETallyStore::Flags, ETallyStore::Consumption,
                                    ETallyStore::Attributes, ETallyStore::Effects}) {
        EXPECT(Tally.GetField(Store, u"axe", u"price").Integer == 7 && Tally.IsRegistered(Store, u"axe") &&
               !Tally.IsRegistered(Store, u"bow"));
    }
    EXPECT(Tally.SetAttributeBase(u"p", u"axe", 9) == 5 && Tally.SetAttributeBase(u"p", u"axe", 0) == 1);
    EXPECT(!Tally.IsRegistered(ETallyStore::Sections, u"axe") && Logged("definitions") &&
           Narrow(Tally.FoldId(u" AXE")) == "axe");
}
