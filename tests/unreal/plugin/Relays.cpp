// A store's changes are queued only while its delegate may be bound, and none is missed.

#include "Session.h"

namespace {

/** Leaves a change of each store in the queue, if anything subscribes to that store. */
void QueueChanges(const tally::World &World, int64 Value) {
    tally::Transaction Steps;
    Steps.set("p", "gold", Value).set_flag("door", Value).set_base("p", "speed", static_cast<double>(Value));
    Steps.apply_effect("p", "haste", {"potion"});
    EXPECT(World.apply(Steps, tally::Delivery::queued).ok());
}

void BindAll(FSession &Tally, UListener &Listener) {
    Tally.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    Tally.OnFlagChanged.AddDynamic(&Listener, &UListener::OnFlag);
    Tally.OnAttributeChanged.AddDynamic(&Listener, &UListener::OnAttribute);
    Tally.OnEffectChanged.AddDynamic(&Listener, &UListener::OnEffect);
}

} // namespace

TEST(only_stores_with_a_bound_delegate_queue_their_changes) {
    FSession Tally;
    UListener Listener;
    Tally.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    Tally.SetQuantity(u"p", u"gold", 1);
    Tally.OnQuantityChanged.Clear();
    Tally.OnFlagChanged.AddDynamic(&Listener, &UListener::OnFlag);
    QueueChanges(Tally.NativeForNow(), 2);

    Tally.OnFlagChanged.Clear();
    BindAll(Tally, Listener);
    FTSTicker::GetCoreTicker().Tick(0);
    EXPECT(Listener.Heard == FLines{"p gold 1", "door"});
}

TEST(every_node_that_writes_is_heard_right_after_a_bind) {
    using FWrite = void (*)(FSession &);
    const FWrite Writes[] = {
        [](FSession &T) { T.SetQuantity(u"p", u"gold", 9); },
        [](FSession &T) { T.AddQuantity(u"p", u"gold", 1); },
        [](FSession &T) { T.TrySpend(u"p", u"gold", 1); },
        [](FSession &T) { T.Transfer(u"p", u"q", u"gold", 1); },
        [](FSession &T) { T.ResetQuantity(u"p", u"gold"); },
        [](FSession &T) { T.SetQuantityByKey(T.EntityKey(u"p"), T.QuantityKey(u"gold"), 9); },
        [](FSession &T) { T.AddQuantityByKey(T.EntityKey(u"p"), T.QuantityKey(u"gold"), 1); },
        [](FSession &T) { T.TrySpendByKey(T.EntityKey(u"p"), T.QuantityKey(u"gold"), 1); },
        [](FSession &T) { T.TransferByKey(T.EntityKey(u"p"), T.EntityKey(u"q"), T.QuantityKey(u"gold"), 1); },
        [](FSession &T) { T.AddQuantities({T.EntityKey(u"p")}, {T.QuantityKey(u"gold")}, {1}); },
        [](FSession &T) { T.SetBoolFlag(u"door", true); },
        [](FSession &T) { T.SetIntFlag(u"door", 9); },
        [](FSession &T) { T.SetFloatFlag(u"door", 9); },
        [](FSession &T) { T.SetStringFlag(u"door", u"ajar"); },
        [](FSession &T) { T.UnsetFlag(u"door"); },
        [](FSession &T) { T.SetBoolFlagByKey(T.FlagKey(u"door"), true); },
        [](FSession &T) { T.SetIntFlagByKey(T.FlagKey(u"door"), 9); },
        [](FSession &T) { T.SetFloatFlagByKey(T.FlagKey(u"door"), 9); },
        [](FSession &T) { T.SetStringFlagByKey(T.FlagKey(u"door"), u"ajar"); },
        [](FSession &T) { T.UnsetFlagByKey(T.FlagKey(u"door")); },
        [](FSession &T) { T.SetAttributeBase(u"p", u"speed", 9); },
        [](FSession &T) { T.AddAttributeBase(u"p", u"speed", 1); },
        [](FSession &T) { T.AddAttributeBaseSingle(u"p", u"speed", 1); },
        [](FSession &T) { T.ResetAttributeBase(u"p", u"speed"); },
        [](FSession &T) { T.SetAttributeBaseByKey(T.EntityKey(u"p"), T.AttributeKey(u"speed"), 9); },
        [](FSession &T) { T.AddAttributeBaseByKey(T.EntityKey(u"p"), T.AttributeKey(u"speed"), 1); },
        [](FSession &T) { T.ApplyEffect(u"p", u"haste"); },
        [](FSession &T) { T.ApplyEffectWith(u"p", u"haste", {}); },
        [](FSession &T) { T.ApplyEffectByKey(T.EntityKey(u"p"), T.EffectKey(u"haste"), {}); },
        [](FSession &T) { T.RemoveEffect(u"p", u"haste"); },
        [](FSession &T) { T.RemoveEffectByKey(T.EntityKey(u"p"), T.EffectKey(u"haste")); },
        [](FSession &T) { T.RemoveEffectsOfSource(u"", u"potion"); },
        [](FSession &T) { T.RemoveAllEffects(u"p"); },
        [](FSession &T) { T.AdvanceClock(10); },
        [](FSession &T) { T.FeedFrame(10, 0); },
        [](FSession &T) { T.ResetEntity(u"p"); },
        [](FSession &T) { T.RemoveEntity(u"p"); },
        [](FSession &T) {
            TArray<FTallyValue> Results;
            int32 Failed = 0;
            T.ApplySteps({{ETallyVerb::SetFlag, {}, u"door", {}, 0, {}}}, Results, Failed);
        },
    };
    for (const FWrite Write : Writes) {
        FSession Tally;
        UListener Listener;
        QueueChanges(Tally.NativeForNow(), 2);
        BindAll(Tally, Listener);
        Write(Tally);
        EXPECT(!Listener.Heard.empty());
    }
}

TEST(a_kept_view_is_heard_right_after_a_bind) {
    FSession Tally;
    UListener Listener;
    const tally::Ledger Ledger = Tally.Native().ledger();
    Tally.AddQuantity(u"p", u"gold", 1);
    BindAll(Tally, Listener);
    EXPECT(Ledger.add("p", "gold", 1).ok() && Listener.Heard == FLines{"p gold 52"});
}
