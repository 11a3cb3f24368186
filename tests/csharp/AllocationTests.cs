using System;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class AllocationTests : Fixture
    {
        private long _heard;

        [Test]
        public void TheMeasureSeesOneSmallObject() => Assert.Greater(Allocated(() => GC.KeepAlive(new byte[1])), 0);

        [Test]
        public void TheLedgerAndItsEventsAllocateNothing()
        {
            var (p, gold) = (World.GetEntityKey("p"), Ledger.GetKey("gold"));
            var (entities, ids, amounts) = (new[] { p, p }, new[] { gold, gold }, new long[] { 1, 2 });
            Ledger.Changed += (_, _, _, _) => _heard++;
            Ledger.SubscribeBatch(changes => _heard += changes.Length);
            Ledger.SubscribeThreshold("gold", 3, _ => _heard++);
            AllocatesNothing(() =>
            {
                Ledger.Set("p", "GOLD", Ledger.Get("nobody", "gold"));
                Ledger.Add("p", "gold", 5);
                Ledger.Add(p, gold, Ledger.Get(p, gold));
                Ledger.TryGet("p", "unregistered", out _);
                Ledger.TrySpend("p", "gold", 1000);
                Ledger.Transfer("p", "q", "gold", 1);
                Ledger.AddMany(entities, ids, amounts);
            });
        }

        [Test]
        public void FlagsAndTheirPooledEventAllocateNothing()
        {
            var (events, key) = (new EventManager(), Flags.GetKey("y"));
            events.AddListener(new Listener(evt => _heard += evt.Key.Length));
            using var service = new WorldFlagService(World, events: events);
            service.Initialize();
            service.SetString("text", "same");
            AllocatesNothing(() =>
            {
                service.SetBool("x", !service.GetBool("x"));
                service.SetInt(key, service.GetInt(key) + 1);
                service.SetFloat("z", service.GetFloat("z") + 1);
                service.SetString("text", "same");
                service.Has("text");
                service.GetInt("text");
            });
        }

        [Test]
        public void AStringFlagIsReadWrittenAndHeardWithoutACopy()
        {
            Flags.Changed += change => _heard += change.Old.AsString().Length;
            AllocatesNothing(() => Flags.SetString("sky", Flags.GetString("sky") == "rain" ? "sun" : "rain"));
        }

        [Test]
        public void AttributesAndEffectiveReadsAllocateNothing()
        {
            var buffs =
                new Provider((_, _, modifiers) => modifiers.Add(new(1, source: "a source with a rather long name")));
            Attributes.Register(new AttributeDefinition("dash", max: AttributeBound.Of("speed")));
            Attributes.SetCombiner(ModifierCombiners.FlatThenPercent);
            Attributes.SetParent("p", "party");
            Attributes.AddProvider("party", buffs);
            Attributes.AddProvider("p", new Provider((entity, id, modifiers) =>
                modifiers.Add(new AttributeModifier(id == "dash" ? Attributes.GetEffective(entity, "speed") : 1))));
            Attributes.BaseValueChanged += (_, _, _, _) => _heard++;
            var step = new Transaction().AddBase("p", "dash", 1);
            AllocatesNothing(() =>
            {
                Attributes.AddBase("p", "speed", Attributes.GetBase("q", "speed"));
                Attributes.SetBase("p", "dash", 0);
                World.Apply(step);
                Attributes.GetEffective("p", "dash");
            });
        }

        [Test]
        public void EffectsAllocateNothing()
        {
            var effects = World.Effects;
            effects.Register(new("a rather long name for haste", 2, 1, 3)
            {
                Modifiers = { new("speed", 1) },
                Adds = { EffectAdd.Quantity("gold", 1) },
            });
            Attributes.SetCombiner(ModifierCombiners.Additive);
            effects.Changed += _ => _heard++;
            var id = effects.Registered[0];
            var steps = new Transaction();
            AllocatesNothing(() =>
            {
                effects.Apply("p", id, "potion", 2, 1);
                World.Apply(steps.Clear().ApplyEffect("p", id, "ale"));
                Attributes.GetEffective("p", "speed");
                effects.RemoveBySource("ale");
                World.Advance(effects.Remaining("p", id), 600);
            });
        }

        [Test]
        public void ConsumptionTransactionsAndRollbacksAllocateNothing()
        {
            using var snapshot = World.Snapshot();
            var (steps, array) = (new Transaction(), new int[1]);
            World.Reloaded += _ => _heard++;
            AllocatesNothing(() =>
            {
                World.Capture(snapshot);
                Consumption.Add("wood", Consumption.Get("wood"));
                Consumption.Add(array);
                Consumption.Advance(8192);
                Consumption.ReadConsumptions(array);
                World.Apply(steps.Clear().Add("p", "gold", 1).SetFlag("x", true));
                World.TryApply(steps.Spend("p", "gold", 1000));
                World.StateHash();
                World.Rollback(snapshot);
                World.Dispatch();
            });
        }

        [Test]
        public void ReplicationOverSpansAllocatesNothing()
        {
            using var client = NewWorld();
            using var feed = World.CreateFeed();
            using var replica = client.CreateReplica();
            var (message, answer) = (new byte[1024], new byte[Replica.AnswerLength]);
            client.Ledger.Changed += (_, _, _, _) => _heard++;
            client.Flags.Subscribe(_ => _heard++);
            AllocatesNothing(() =>
            {
                Flags.SetLong("n", Ledger.Add("p", "gold", 1));
                feed.Hide(FeedScope.AllEntities).Show(FeedScope.Entity("p"));
                replica.Apply(message.AsSpan(0, feed.Next(message)), answer);
                feed.MarkDelivered();
                feed.Acknowledge(answer);
                feed.Next(message);
            });
            Assert.AreEqual(Ledger.Get("p", "gold"), client.Ledger.Get("p", "gold"));
        }

        private static long Allocated(Action work)
        {
            // The first calls fill the caches of names.
            Repeat(work);
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var i = 0; i < 1000; i++)
                work();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private void AllocatesNothing(Action work)
        {
            Assert.AreEqual(0, Allocated(work));
            Assert.GreaterOrEqual(_heard, 1000, "events");
        }
    }
}
