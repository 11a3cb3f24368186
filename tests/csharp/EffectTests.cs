using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class EffectTests : Fixture
    {
        public EffectTests()
        {
            Attributes.SetCombiner(ModifierCombiners.Additive);
            Effects.Register(
                new EffectDefinition("Haste", duration: 10, maxStacks: 3) { Modifiers = { new("speed", 2) } });
        }

        private EffectStore Effects => World.Effects;

        [Test]
        public void ADefinitionComesBackWhole()
        {
            var given = new EffectDefinition(" Mine ", every: 2.5, maxStacks: 4)
            {
                Modifiers = { new("Speed", -1.5f, kind: 7, order: -2) },
                Adds = { EffectAdd.Quantity("Gold", long.MaxValue), EffectAdd.Attribute("Speed", 0.1) },
                DisplayName = "Name",
                Description = "About",
                FormerIds = new[] { "pit" },
            };
            Assert.AreEqual(Effects.Register(given), Effects.GetKey("mine"));
            var read = Effects.GetDefinition("MINE");
            Assert.AreEqual(
                ("Mine", (double?)null, (double?)2.5, 4), (read.Id, read.Duration, read.Every, read.MaxStacks));
            Assert.AreEqual(("Name", "About", "pit"), (read.DisplayName, read.Description, read.FormerIds.Single()));
            CollectionAssert.AreEqual(given.Modifiers, read.Modifiers);
            CollectionAssert.AreEqual(given.Adds, read.Adds);
            Assert.AreEqual(new[] { "Haste", "Mine" }, Effects.Registered);
            Assert.IsFalse(Effects.IsRegistered("pit") || Effects.IsRegistered(null));
        }

        [Test]
        public void TwoEntitiesThatOnlyEffectsNameFormNoCycle()
        {
            Attributes.SetCombiner(new Combiner((_, modifiers) =>
                modifiers[0].value + Attributes.GetEffective("template", "speed")));
            Effects.Apply("a", "haste");
            Ledger.Clear();
            Repeat(() => Assert.AreEqual(3, Attributes.GetEffective("a", "speed")), 30);
        }

        [Test]
        public void OneEffectIsRemovedBySourceOrFromEveryone()
        {
            foreach (var (entity, source) in new[] { ("p", "a"), ("p", "b"), ("q", "a"), ("q", "b"), ("r", "c") })
                Effects.Apply(entity, "haste", source);
            Assert.AreEqual((1L, 1), (Effects.Remove("p", "haste", "a"), Effects.Stacks("p", "haste")));
            Assert.AreEqual((2L, 2L), (Effects.RemoveEverywhere("haste", "b"), Effects.RemoveEverywhere("haste")));
        }

        [Test]
        public void AHandlerOfAnAdvanceSeesConsumptionMovedToo()
        {
            Effects.Register(new("wage", every: 600) { Adds = { EffectAdd.Quantity("gold", 1) } });
            Effects.Apply("p", "wage");
            Consumption.Flushing += () => Consumption.Add("wood", 1000);
            long seen = 0;
            Ledger.Changed += (_, _, _, _) => seen = Consumption.Get("wood");
            World.Advance(600, dayLength: 600);
            Assert.AreEqual((true, seen), (seen > 0, (long)Consumption.Get("wood")));
        }

        [Test]
        public void BadInputNamesTheEffect()
        {
            Refused<ArgumentException>(
                () => Effects.Register(new("slow") { Modifiers = { new("pace", 1) } }), "slow", "pace");
            Refused<ArgumentException>(() => Effects.Register(new("slow", every: 0)), "slow");
            Refused<ArgumentException>(() => Effects.Register(new("slow", maxStacks: 0)), "slow");
            Refused<ArgumentException>(() => Effects.Apply("p", "haste", duration: -1), "aste");
            Effects.Apply("p", "haste");
            Refused<ArgumentException>(() => Effects.RemoveAll((string)null));
            Refused<ArgumentException>(() => Effects.Remove("p", (string)null));
            Refused<ArgumentNullException>(() => Effects.RemoveBySource(null));
            Assert.Catch(() => Effects.RemoveBySource("ring", (string)null));
            Assert.AreEqual(1, Effects.Stacks("p", "haste"));
        }

        [Test]
        public void KeysListsAndEventsAgree()
        {
            var (player, haste, heard) = (World.GetEntityKey("p"), Effects.GetKey("haste"), new List<string>());
            void Hear(EffectChange c) => heard.Add($"{c.EntityId} {c.Id} {c.Began} {c.Ended} {c.Cause}");
            Effects.Changed += Hear;
            Effects.Apply(player, haste);
            Effects.Apply(player, haste, "potion", scale: 0.5, duration: 4);
            Effects.Advance(1);
            var active = Effects.GetActive().Single();
            Assert.AreEqual(("p", "Haste", 2, 3.0), (active.EntityId, active.Id, active.Stacks, active.Remaining));
            Assert.AreEqual(("potion", 0.5, double.PositiveInfinity), (active.Source, active.Scale, active.UntilTick));
            Assert.AreEqual(2, Effects.RemoveAll(player));
            Effects.Changed -= Hear;
            Effects.Apply(player, haste);
            Assert.AreEqual(
                new[] { "p Haste True False Apply", "p Haste False False Apply", "p Haste False True Dispel" }, heard);
        }

        [Test]
        public void EachOfManyEffectsIsItsModifiersSource()
        {
            var ids = Enumerable.Range(100, 40).Select(number => $"é{number}").ToList();
            foreach (var id in ids)
                Effects.Apply("p", Effects.Register(new(id) { Modifiers = { new("speed", 1) } }));
            Attributes.AddProvider("p", new Provider((_, _, modifiers) => modifiers.Add(new(1))));
            for (var read = 0; read < 3; read++)
                Assert.AreEqual(ids.Append(null).ToList(),
                    Attributes.Explain("p", "speed").Modifiers.Select(each => each.source).ToList());
        }

        [Test]
        public void AReusedTransactionKeepsEachStepsApplicationApart()
        {
            var steps = new Transaction().ApplyEffect("q", "haste", "stale", 9, 9).Clear()
                .RequireEffect("p", "haste", stacks: 0).ApplyEffect("p", "haste", "a", scale: 2).Add("p", "gold", 1)
                .ApplyEffect("p", "haste", "b", duration: 3);
            World.Apply(steps);
            Assert.AreEqual((2L, 7f, 3.0),
                (steps.Result(3).AsLong(), Attributes.GetEffective("p", "speed"), Effects.Remaining("p", "haste")));
            Assert.AreEqual((false, (int?)0), (World.TryApply(steps), steps.DeclinedStep));
            Assert.AreEqual((1L, 3f), (Effects.RemoveBySource("a"), Attributes.GetEffective("p", "speed")));
        }

        [Test]
        public void TheClockTakesStagedAmountsOnlyWhenAnUpdateFallsDue()
        {
            var flushes = 0;
            Consumption.Flushing += () => Consumption.Add("wood", ++flushes);
            World.Advance(0.5, dayLength: 32);
            Assert.AreEqual(0, flushes);
            World.Advance(0.5, dayLength: 32);
            Assert.AreEqual((1, 32L), (flushes, Consumption.Get("wood")));
        }
    }
}
