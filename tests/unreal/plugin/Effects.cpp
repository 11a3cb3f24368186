// Effects, their assets, the ready-made combiners and the clock.

#include "CoreGlobals.h"
#include "Engine/GameInstance.h"
#include "Potion.h"
#include "Session.h"
#include "TallyClockComponent.h"
#include "TallyEffectAsset.h"

TEST(an_effect_asset_registers_and_is_named_in_its_errors) {
    FSession Tally;
    UTallyEffectAsset Asset;
    Asset.StandInPath = u"/Game/Feast";
    Asset.Definition = {u"Feast", 6,        3,        {{u"speed", 2, 1, 4}}, 1.5, {{u"gold", 5}}, {{u"speed", -0.5}},
                        u"Name",  u"About", {u"meal"}};
    EXPECT(Tally.DefineEffectFromAsset(&Asset) && Narrow(Tally.ListEffects()) == FLines{"haste", "Feast"});
    const FTallyEffectDefinition Read = Tally.DescribeEffect(u"feast");
    EXPECT(Read.Duration == 6 && Read.MaxStacks == 3 && Read.Every == 1.5 && Read.QuantityAdds[0].Amount == 5);
    EXPECT(Read.Modifiers[0].Value == 2 && Read.Modifiers[0].Kind == 1 && Read.Modifiers[0].Order == 4);
    EXPECT(Read.AttributeAdds[0].Amount == -0.5);
    EXPECT(Narrow({Read.Id, Read.DisplayName, Read.Description, Read.FormerIds[0]}) ==
           FLines{"Feast", "Name", "About", "meal"});

    Asset.Definition.Duration = -1;
    EXPECT(!Tally.DefineEffectFromAsset(&Asset) && Logged("/Game/Feast"));
    EXPECT(Tally.LastErrorKind() == ETallyError::InvalidDefinition);
    Asset.Definition.MaxStacks = 0;
    EXPECT(!Tally.DefineEffect(Asset.Definition) && Logged("one stack"));
    EXPECT(!Tally.DefineEffectFromAsset(nullptr) && Logged("no effect asset"));
}

TEST(effect_nodes) {
    FSession Tally;
    UListener Listener;
    Tally.WatchEffect(u"p", u"haste", false, FTallyEffectHandler::CreateUObject(&Listener, &UListener::OnEffect));
    EXPECT(Tally.ApplyEffect(u"p", u"haste") == 1 && Tally.ApplyEffectWith(u"p", u"haste", {u"wand", 2, 4}) == 2);
    EXPECT(Tally.AdvanceClock(1) && Tally.GetEffectStacks(u"p", u"haste") == 2 &&
           Tally.GetEffectRemaining(u"p", u"haste") == 3);
    const FTallyActiveEffect Active = Tally.ListActiveEffects(u"p")[0];
    EXPECT(Narrow({Active.Entity, Active.Effect, Active.Source}) == FLines{"p", "haste", "wand"});
    EXPECT(Active.Stacks == 2 && Active.Remaining == 3 && Active.UntilTick > 1e300 && Active.Scale == 2);

    const int64 Other = Tally.EntityKey(u"q"), Haste = Tally.EffectKey(u"haste");
    EXPECT(Tally.ApplyEffectByKey(Other, Haste, {u"wand"}) == 1 && Tally.ListActiveEffects(u"").Num() == 2);
    EXPECT(Tally.RemoveEffectsOfSource(u"p", u"wand") == 1 && Tally.GetEffectStacksByKey(Other, Haste) == 1);
    EXPECT(Tally.GetEffectRemainingByKey(Other, Haste) == 10 && Tally.RemoveEffectByKey(Other, Haste) == 1);
    EXPECT(Tally.RemoveEffect(u"", u"haste") == 0 && Logged("empty") && Tally.AdvanceClock(3));
    EXPECT(Listener.Heard == FLines{"p haste 1", "p haste 2", "p haste 1", "p haste 0"});
    EXPECT(Listener.Effect.OldStacks == 1 && Listener.Effect.Cause == ETallyCause::Expire);
    EXPECT(!Tally.AdvanceClock(-1) && Logged("-1"));
}

TEST(the_example_potion_is_bought_whole_and_steps_require_and_remove_it) {
    FSession Tally;
    EXPECT(BuyPotion(&Tally) && Tally.GetAttribute(u"player", u"speed") == 7.5);
    EXPECT(Tally.SetQuantity(u"player", u"gold", 19) == 19 && !BuyPotion(&Tally));
    const auto Haste = [](ETallyVerb Verb, int64 Stacks) {
        return FTallyStep{Verb, u"player", u"haste", {}, Stacks, {}};
    };
    TArray<FTallyValue> Left;
    int32 Failed = 0;
    EXPECT(!Tally.ApplySteps({Haste(ETallyVerb::RequireEffect, 2)}, Left, Failed) && Failed == 0);
    EXPECT(Tally.ApplySteps({Haste(ETallyVerb::RequireEffect, 1), Haste(ETallyVerb::RemoveEffect, 0)}, Left, Failed));
    EXPECT(Left[0].Integer == 1 && Tally.GetAttribute(u"player", u"speed") == 5);
}

TEST(a_ready_made_rule_runs_on_any_thread_and_bases_settle) {
    FSession Tally;
    UListener Listener;
    Tally.DefineFromText(uR"({"attributes": [{"id": "stride", "max": {"attribute": "speed"}}]})");
    EXPECT(Tally.SetCombinerRule(u"p", ETallyCombinerRule::Additive) &&
           Tally.ApplyEffectWith(u"p", u"haste", {{}, 0.0625}) == 1);
    OnAnotherThread([&] { EXPECT(Tally.GetAttribute(u"p", u"speed") == 8.125); });
    EXPECT(Tally.SetAttributeBase(u"p", u"stride", 8) == 8 && Tally.SetAttributeBase(u"p", u"speed", 1) == 1);
    Tally.OnAttributeChanged.AddDynamic(&Listener, &UListener::OnAttribute);
    EXPECT(Tally.SettleAttributes(u"p") && Listener.Attribute.NewValue == 4.125 &&
           Listener.Attribute.Cause == ETallyCause::Settle);
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    EXPECT(!Tally.SetCombinerRule(u"p", static_cast<ETallyCombinerRule>(2)) && Logged("unknown"));
}

TEST(one_clock_a_frame_moves_effects_and_consumption) {
    FSession Tally;
    UGameInstance Game;
    AActor Actor;
    UTallyClockComponent *Clocks[] = {NewObject<UTallyClockComponent>(&Actor), NewObject<UTallyClockComponent>(&Actor)};
    const auto PlayFrame = [&] {
        for (UTallyClockComponent *Clock : Clocks) {
            Clock->SecondsPerDay = 32;
            Clock->TickComponent(0.5F, LEVELTICK_All, &Clock->PrimaryComponentTick);
        }
        ++GFrameCounter;
    };
    EXPECT(Clocks[0]->PrimaryComponentTick.bCanEverTick);
    EXPECT(Tally.ApplyEffect(u"p", u"haste") == 1 && Tally.AddConsumption(u"coal", 1));
    PlayFrame();
    EXPECT(Tally.GetEffectRemaining(u"p", u"haste") == 10);

    Game.StandInSubsystem = &Tally;
    Actor.StandInGame = &Game;
    PlayFrame();
    EXPECT(Tally.GetEffectRemaining(u"p", u"haste") == 9.5 && Tally.GetConsumption(u"coal") == 0);
    PlayFrame();
    EXPECT(Tally.GetEffectRemaining(u"p", u"haste") == 9 && Tally.GetConsumption(u"coal") == 32);
}

TEST(the_stacks_of_one_source_are_removed_from_every_entity) {
    FSession Tally;
    for (const TCHAR *Entity : {u"p", u"q"}) {
        EXPECT(Tally.ApplyEffectWith(Entity, u"haste", {u"bard"}) == 1 && Tally.ApplyEffect(Entity, u"haste") == 2);
    }
    EXPECT(Tally.RemoveStacksOfSource(u"", u"haste", u"bard") == 2 && Tally.GetEffectStacks(u"q", u"haste") == 1);
}
