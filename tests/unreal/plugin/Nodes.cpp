// The nodes of the stores and of transactions.

#include "Session.h"

TEST(ledger_nodes) {
    FSession Tally;
    EXPECT(Tally.SetQuantity(u"Zoë 😀", u"GOLD", 5000) == 1000 && Tally.AddQuantity(u"Zoë 😀", u"gold", -900) == 100);
    EXPECT(Tally.TrySpend(u"Zoë 😀", u"gold", 40) && !Tally.TrySpend(u"Zoë 😀", u"gold", 61));
    EXPECT(Tally.Transfer(u"Zoë 😀", u"zoë 😀", u"gold", 10) && Tally.GetQuantity(u"zoë 😀", u"gold") == 60);
    EXPECT(Narrow(Tally.ListEntities()) == FLines{"Zoë 😀", "zoë 😀"} && Tally.ListTouched(u"").Num() == 2);
    const FTallyQuantityEntry Entry = Tally.ListTouched(u"zoë 😀")[0];
    EXPECT(Narrow({Entry.Entity, Entry.Quantity}) == FLines{"zoë 😀", "gold"} && Entry.Value == 60);
    EXPECT(Tally.ListColumn(u"rep.smiths").Num() == 2 && Tally.ResetQuantity(u"zoë 😀", u"gold") == 50);
    EXPECT(Tally.ResetEntity(u"Zoë 😀") && Tally.ListEntities().Num() == 0);

    EXPECT(Tally.DefineQuantity({u"Luck", 1, true, -2, false, 0, u"Name", u"About", u"fate", u"l.png", {u"chance"}}));
    const FTallyQuantityDefinition Luck = Tally.DescribeQuantity(u"luck");
    EXPECT(Luck.Initial == 1 && Luck.bHasMinimum && Luck.Minimum == -2 && !Luck.bHasMaximum);
    EXPECT(Narrow({Luck.Id, Luck.DisplayName, Luck.Description, Luck.Icon, Luck.FormerIds[0]}) ==
           FLines{"Luck", "Name", "About", "l.png", "chance"});
    EXPECT(Narrow(Tally.ListQuantities(u"fate")) == FLines{"Luck"} && Tally.DescribeQuantity(u"gold").Maximum == 1000);
}

TEST(ledger_nodes_by_key) {
    FSession Tally;
    const int64 Hero = Tally.EntityKey(u"hero"), Gold = Tally.QuantityKey(u"gold");
    EXPECT(Tally.SetQuantityByKey(Hero, Gold, 7) == 7 && Tally.AddQuantityByKey(Hero, Gold, 1) == 8);
    EXPECT(Tally.AddQuantities({Hero, Hero}, {Gold, Gold}, {1, 2}) == TArray<int64>{9, 11});
    EXPECT(Tally.AddQuantities({Hero, Hero}, {Gold}, {1, 2}).Num() == 0 && Logged("length"));
    EXPECT(Tally.GetQuantityByKey(Hero, Gold) == 11 && Tally.RemoveEntity(u"hero"));
    EXPECT(Tally.GetQuantityByKey(Hero, Gold) == 0 && Logged("key"));
}

TEST(spends_flags_consumption_and_attributes_by_key) {
    FSession Tally;
    const int64 Hero = Tally.EntityKey(u"hero"), Gold = Tally.QuantityKey(u"gold"), Door = Tally.FlagKey(u"door");
    EXPECT(Tally.TrySpendByKey(Hero, Gold, 20) && Tally.TransferByKey(Hero, Tally.EntityKey(u"shop"), Gold, 30));
    EXPECT(!Tally.TrySpendByKey(Hero, Gold, 1) && Tally.GetQuantity(u"shop", u"gold") == 80);

    EXPECT(Tally.SetBoolFlagByKey(Door, true) && Tally.GetBoolFlagByKey(Door, false) && Tally.HasFlag(u"door"));
    EXPECT(Tally.SetIntFlagByKey(Door, 3) && Tally.GetIntFlagByKey(Door, 0) == 3 && Tally.HasFlagByKey(Door));
    EXPECT(Tally.SetFloatFlagByKey(Door, 0.5) && Tally.GetFloatFlagByKey(Door, 0) == 0.5);
    EXPECT(Tally.SetStringFlagByKey(Door, u"é") && Narrow(Tally.GetStringFlagByKey(Door, u"")) == "é");
    EXPECT(Tally.UnsetFlagByKey(Door) && !Tally.HasFlagByKey(Door) && Tally.GetIntFlagByKey(Door, 4) == 4);

    const int64 Ore = Tally.ResourceKey(u"ore"), Speed = Tally.AttributeKey(u"speed");
    EXPECT(Tally.AddConsumptionByKey(Ore, 10) && Tally.UpdateConsumption() && Tally.GetConsumptionByKey(Ore) == 320);
    EXPECT(Tally.SetAttributeBaseByKey(Hero, Speed, 7) == 7 && Tally.AddAttributeBaseByKey(Hero, Speed, 1) == 8);
    EXPECT(Tally.GetAttributeBaseByKey(Hero, Speed) == 8 && Tally.GetAttributeByKey(Hero, Speed) == 8);
    EXPECT(Tally.GetAttributeByKey(Hero, Gold) == 0 && Logged("key"));
}

TEST(a_single_precision_add_follows_a_float_member) {
    FSession Tally;
    float Member = 5;
    for (int Round = 0; Round < 10; ++Round) {
        Member += 0.1F;
        EXPECT(Tally.AddAttributeBaseSingle(u"p", u"speed", 0.1F) == Member);
    }
    TArray<FTallyValue> Left;
    int32 Failed = 0;
    EXPECT(Tally.ApplySteps({{ETallyVerb::AddBaseSingle, u"p", u"speed", {}, 0, {}, 0.1}}, Left, Failed));
    EXPECT(Left[0].Float == static_cast<double>(Member + 0.1F));
}

TEST(flag_nodes_keep_case_and_kind) {
    FSession Tally;
    EXPECT(Tally.SetBoolFlag(u"Door", true) && !Tally.SetBoolFlag(u"Door", true));
    EXPECT(Tally.SetIntFlag(u"door", 1LL << 60) && Tally.SetFloatFlag(u"DOOR", 0.1) && Tally.SetStringFlag(u"s", u"é"));
    EXPECT(Narrow(Tally.ListFlags()) == FLines{"DOOR", "Door", "door", "s"});
    EXPECT(Tally.GetBoolFlag(u"Door", false) && Tally.GetIntFlag(u"door", 0) == 1LL << 60);
    EXPECT(Tally.GetFloatFlag(u"DOOR", 0) == 0.1 && Narrow(Tally.GetStringFlag(u"s", u"")) == "é");
    EXPECT(Tally.GetBoolFlag(u"s", true) && Tally.GetIntFlag(u"s", 4) == 4 && Tally.GetFloatFlag(u"s", 2) == 2);
    EXPECT(Narrow(Tally.GetStringFlag(u"door", u"none")) == "none" && Tally.GetFlag(u"s").Kind == ETallyKind::String);
    EXPECT(Tally.UnsetFlag(u"door") && !Tally.HasFlag(u"door") && Tally.HasFlag(u"Door"));
    EXPECT(!Tally.SetBoolFlag(u"", true) && Logged("empty"));
}

TEST(consumption_nodes) {
    FSession Tally;
    EXPECT(Narrow(Tally.ListResources()) == FLines{"coal", "ore"});
    EXPECT(Tally.AddConsumption(u"coal", 1) && Tally.AddConsumptions({2, 10}) && Tally.UpdateConsumption());
    EXPECT(Tally.GetConsumption(u"coal") == 96 && Tally.GetConsumption(u"ore") == 320);
    EXPECT(Tally.AdvanceConsumption(8192) == 1 && Tally.GetConsumption(u"ore") == 224);
    EXPECT(Tally.AdvanceConsumption(-1) == 0 && Logged("negative"));
}

TEST(attribute_base_nodes) {
    FSession Tally;
    EXPECT(Narrow(Tally.ListAttributes()) == FLines{"speed"} && !Tally.AreAttributesDirty());
    EXPECT(Tally.SetAttributeBase(u"p", u"speed", 20) == 12 && Tally.AddAttributeBase(u"p", u"speed", -0.5) == 11.5);
    EXPECT(Tally.GetAttributeBase(u"p", u"speed") == 11.5 && Tally.AreAttributesDirty());
    EXPECT(Tally.AreEntityAttributesDirty(u"p") && !Tally.AreEntityAttributesDirty(u"q"));
    EXPECT(Tally.ResetAttributeBase(u"p", u"speed") == 5);
}

TEST(steps_apply_whole_or_name_the_one_that_stopped_them) {
    const auto Ledger = [](ETallyVerb Verb, int64 Amount) {
        return FTallyStep{Verb, u"p", u"gold", u"shop", Amount, {}};
    };
    const auto Base = [](ETallyVerb Verb, double Value) { return FTallyStep{Verb, u"p", u"speed", {}, 0, {}, Value}; };
    const auto Flag = [](ETallyVerb Verb, ETallyKind Kind) {
        return FTallyStep{Verb, {}, u"f", {}, 0, {Kind, true, 3, 0.5, u"text"}};
    };
    FSession Tally;
    TArray<FTallyValue> Left;
    int32 Failed = 0;
    EXPECT(Tally.ApplySteps({Ledger(ETallyVerb::SetQuantity, 9), Ledger(ETallyVerb::AddQuantity, 1),
                             Ledger(ETallyVerb::Spend, 2), Ledger(ETallyVerb::Transfer, 3),
                             Ledger(ETallyVerb::GetQuantity, 0), Ledger(ETallyVerb::ResetQuantity, 0)},
                            Left, Failed));
    EXPECT(Failed == -1 && Left[4].Integer == 5 && Left[5].Integer == 50 && Tally.GetQuantity(u"shop", u"gold") == 53);
    EXPECT(Tally.ApplySteps({Base(ETallyVerb::SetBase, 1), Base(ETallyVerb::AddBase, 2), Base(ETallyVerb::GetBase, 0),
                             Base(ETallyVerb::ResetBase, 0)},
                            Left, Failed));
    EXPECT(Left.Num() == 4 && Left[2].Float == 3 && Left[3].Float == 5);
    EXPECT(
        Tally.ApplySteps({Flag(ETallyVerb::SetFlag, ETallyKind::Boolean),
                          Flag(ETallyVerb::SetFlag, ETallyKind::Integer), Flag(ETallyVerb::SetFlag, ETallyKind::Float),
                          Flag(ETallyVerb::SetFlag, ETallyKind::String), Flag(ETallyVerb::GetFlag, ETallyKind::Unset)},
                         Left, Failed));
    EXPECT(Left[0].bBoolean && Left[1].Integer == 3 && Left[2].Float == 0.5 && Narrow(Left[4].String) == "text");

    const FTallyStep Spend = Ledger(ETallyVerb::Spend, 2);
    EXPECT(!Tally.ApplySteps({Spend, Flag(ETallyVerb::RequireFlag, ETallyKind::Unset)}, Left, Failed));
    EXPECT(Failed == 1 && Left.Num() == 0 && !Tally.LastError().IsEmpty() && StandIn::ErrorLog.empty());
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    EXPECT(!Tally.ApplySteps({Spend, Ledger(static_cast<ETallyVerb>(99), 0)}, Left, Failed) && Logged("verb"));
    EXPECT(Failed == 1 && Tally.GetQuantity(u"p", u"gold") == 50);
}

TEST(a_threshold_is_watched_in_batches) {
    struct UCrossings : UObject {
        int32 Count = 0;
        void Hear(const TArray<FTallyQuantityChange> &Changes) { Count += Changes.Num(); }
    } Heard;
    FSession Tally;
    Tally.WatchThresholdBatches({}, u"gold", 100, false,
                                FTallyQuantityBatchHandler::CreateUObject(&Heard, &UCrossings::Hear));
    const int64 Gold = Tally.QuantityKey(u"gold");
    Tally.SetQuantities({Tally.EntityKey(u"p"), Tally.EntityKey(u"q")}, {Gold, Gold}, {99, 100});
    EXPECT(Heard.Count == 1);
}

TEST(batches_take_every_verb_and_are_heard_whole) {
    struct UBatches : UObject {
        std::vector<int32> Sizes;
        void Quantities(const TArray<FTallyQuantityChange> &Changes) { Sizes.push_back(Changes.Num()); }
        void Flags(const TArray<FTallyFlagChange> &Changes) { Sizes.push_back(10 * Changes.Num()); }
        void Bases(const TArray<FTallyAttributeChange> &Changes) { Sizes.push_back(100 * Changes.Num()); }
        void Effects(const TArray<FTallyEffectChange> &Changes) { Sizes.push_back(1000 * Changes.Num()); }
    } Heard;
    FSession Tally;
    Tally.WatchQuantityBatches({}, {}, false, FTallyQuantityBatchHandler::CreateUObject(&Heard, &UBatches::Quantities));
    Tally.WatchFlagBatches({}, false, FTallyFlagBatchHandler::CreateUObject(&Heard, &UBatches::Flags));
    Tally.WatchAttributeBatches({}, {}, false, FTallyAttributeBatchHandler::CreateUObject(&Heard, &UBatches::Bases));
    Tally.WatchEffectBatches({}, {}, false, FTallyEffectBatchHandler::CreateUObject(&Heard, &UBatches::Effects));
    const int64 Gold = Tally.QuantityKey(u"gold");
    const TArray<int64> Both{Tally.EntityKey(u"p"), Tally.EntityKey(u"q")}, Golds{Gold, Gold};
    EXPECT(Tally.SetQuantities(Both, Golds, {5, 2000}) == TArray<int64>{5, 1000});
    EXPECT(Tally.SpendQuantities(Both, Golds, {6, 1}).Num() == 0 &&
           Tally.SpendQuantities(Both, Golds, {5, 1}).Num() == 2);
    EXPECT(Tally.GetQuantities(Both, Golds) == TArray<int64>{0, 999} && Tally.ResetQuantityByKey(Both[0], Gold) == 50);
    EXPECT(Tally.GetQuantities(Both, {Gold}).Num() == 0 && Logged("length") &&
           Narrow(Tally.EntityName(Both[1])) == "q");

    const int64 Copy = Tally.FlagKey(u"copy");
    EXPECT(Tally.SetFlag(u"a", {ETallyKind::Float, false, 0, 0.5, {}}) &&
           Tally.SetFlagByKey(Copy, Tally.GetFlag(u"a")));
    EXPECT(Tally.GetFlagByKey(Copy).Float == 0.5 && Tally.SetAttributeBase(u"p", u"speed", 7) == 7);
    EXPECT(Tally.ListAttributeBases(u"p")[0].Base == 7 && Narrow(Tally.ListAttributeEntities()) == FLines{"p"});
    EXPECT(Tally.ResetAttributeBaseByKey(Both[0], Tally.AttributeKey(u"speed")) == 5 &&
           Tally.ListAttributeBases({}).Num() == 0);
    EXPECT(Tally.ApplyEffectWith(u"p", u"haste", {u"boots"}) == 1 && Tally.ApplyEffect(u"p", u"haste") == 2 &&
           Tally.ApplyEffect(u"q", u"haste") == 1);
    EXPECT(Tally.RemoveStacksOfSource(u"p", u"haste", u"boots") == 1 && Tally.RemoveEffectEverywhere(u"haste") == 2);
    EXPECT(Heard.Sizes == std::vector<int32>{2, 2, 1, 10, 10, 100, 100, 1000, 1000, 1000, 1000, 2000});
}

TEST(a_rehearsal_gives_results_and_changes_nothing) {
    FSession Tally;
    TArray<FTallyValue> Results;
    int32 FailedStep = 0;
    EXPECT(Tally.RehearseSteps({{ETallyVerb::Spend, u"p", u"gold", {}, 20, {}}}, Results, FailedStep));
    EXPECT(Results[0].Integer == 30 && Tally.GetQuantity(u"p", u"gold") == 50);
}

TEST(consumption_is_configured_and_read_whole) {
    FSession Tally;
    EXPECT(Tally.ConfigureConsumption({ETallySmoothing::Classic, 100, 4}) && Tally.TicksUntilConsumptionUpdate() == 25);
    EXPECT(!Tally.ConfigureConsumption({ETallySmoothing::Accurate, -1}) && Logged("per day"));
    const FTallyConsumptionSettings Settings = Tally.GetConsumptionSettings();
    EXPECT(Settings.Rule == ETallySmoothing::Classic && Settings.UpdatesPerDay == 4 && Settings.Blend == 0.3);
    TArray<int32> Accumulators, Rates;
    EXPECT(Tally.SetCounter(u"ore", {3, 40, true}) && Tally.ReadConsumptions(Accumulators, Rates));
    EXPECT(Accumulators == TArray<int32>{0, 3} && Rates == TArray<int32>{0, 40});
    EXPECT(Tally.LoadConsumptions({1}, {9}) && Tally.GetCounter(u"coal").Smoothed == 9 &&
           !Tally.GetCounter(u"ore").bStarted);
}

TEST(trying_to_get_a_quantity_that_is_not_registered_is_no_error) {
    FSession Tally;
    int64 Value = 0;
    EXPECT(Tally.TryGetQuantity(u"p", u"gold", Value) && Value == 50);
    EXPECT(!Tally.TryGetQuantity(u"p", u"glod", Value) && Value == 0 && Tally.LastError().IsEmpty());
}

TEST(steps_can_defer_their_delegates) {
    FSession Tally;
    UListener Listener;
    Tally.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    TArray<FTallyValue> Results;
    int32 FailedStep = 0;
    EXPECT(Tally.ApplySteps({{ETallyVerb::Spend, u"p", u"gold", {}, 1, {}}}, Results, FailedStep, true));
    EXPECT(Listener.Heard.empty() && Tally.DispatchChanges() && Listener.Heard == FLines{"p gold 49"});
}

TEST(attributes_are_listed_after_their_bounds) {
    FSession Tally;
    EXPECT(Tally.DefineFromText(uR"({"attributes": [{"id": "top"}, {"id": "speed", "max": {"attribute": "top"}}]})"));
    EXPECT(Narrow(Tally.ListAttributes()) == FLines{"speed", "top"});
    EXPECT(Narrow(Tally.ListAttributesBoundsFirst()) == FLines{"top", "speed"});
}
