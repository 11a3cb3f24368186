using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class LedgerTests : Fixture
    {
        [Test]
        public void AGamesOwnDefinitionClampsAStandaloneLedger()
        {
            using var ledger = new QuantityLedger();
            ledger.Register(new Morale());
            ServiceRegistry.Register<IQuantityLedger>(ledger);
            var service = ServiceRegistry.Get<IQuantityLedger>();
            var morale = new QuantityId("morale");

            Assert.AreEqual(20, service.Get("squad.one", morale));
            Assert.AreEqual(45, service.Set("squad.one", morale, 45));
            Assert.AreEqual(50, service.Add("squad.one", morale, 30));
            Assert.AreEqual(-50, service.Add("squad.one", morale, long.MinValue));
            Assert.IsFalse(service.TryGet("squad.one", new QuantityId("supplies"), out _));
            Assert.IsTrue(service.TryGet("squad.two", morale, out var untouched) && untouched == 20);
            CollectionAssert.AreEqual(new[] { ("squad.one", morale, -50L) }, service.GetAllTouched());
            Assert.IsFalse(Ledger.IsRegistered(morale));
        }

        [Test]
        public void BoundsApplyOnlyWhenTheDefinitionClamps()
        {
            Ledger.Register(new Morale { Clamp = false });
            Assert.AreEqual(900, Ledger.Set("p", "morale", 900));
        }

        [Test]
        public void AnOpenMinimumDoesNotAllowDebt()
        {
            Ledger.Register(new QuantityDefinition("arrows", max: 30));
            Assert.IsFalse(Ledger.TrySpend("p", "arrows", 1));
        }

        [Test]
        public void ADefinitionReadsBack()
        {
            Ledger.Register(new QuantityDefinition(" Rep ", 5, -9, 9)
            {
                DisplayName = "Réputation",
                Description = "What they say",
                Category = "social",
                IconGlyph = "★",
                FormerIds = new[] { "fame", "name" },
            });
            var read = Ledger.GetDefinition("REP");
            Assert.AreEqual(("Rep", 5L, -9L, 9L, true), (read.Id.Value, read.InitialValue, read.Min, read.Max, read.Clamp));
            Assert.AreEqual(
                ("Réputation", "What they say", "social", "★"),
                (read.DisplayName, read.Description, read.Category, read.IconGlyph));
            CollectionAssert.AreEqual(new[] { "fame", "name" }, read.FormerIds);
            Assert.IsFalse(Ledger.GetDefinition("gold").Clamp);
        }

        [Test]
        public void AnUnregisteredIdNamesTheNearestUntilItIsRegistered()
        {
            Refused<ArgumentException>(() => Ledger.Get("p", "karam"), "karam", "karma");
            Refused<ArgumentException>(() => Ledger.Add("p", "karam", 1), "karam", "karma");
            Refused<ArgumentException>(() => Ledger.GetKey("karam"), "karam", "karma");
            Ledger.Register(new QuantityDefinition("karam", 3));
            Assert.AreEqual(3, Ledger.Get("p", "karam"));
        }

        [Test]
        public void BadNamesAreRefusedAndStoreNothing()
        {
            Refused<ArgumentException>(() => Ledger.Set(null, "gold", 1), "null");
            Refused<ArgumentException>(() => Ledger.Set("half\ud800", "gold", 1));
            Refused<ArgumentException>(() => Ledger.Set("p", default, 1));
            Refused<ArgumentNullException>(() => Ledger.Register(null));
            Refused(TallyError.Limit, () => Ledger.Set(new string('x', 2000), "gold", 1), "1024");
            Assert.IsEmpty(Ledger.Entities);
            foreach (var id in new[] { null, "", "half\ud800", new string('x', 2000) })
                Assert.IsFalse(Ledger.TryGet("p", id, out _) || Ledger.IsRegistered(id));
        }

        [Test]
        public void TryGetNeverThrowsForAnEntitysName()
        {
            foreach (var entity in new[] { null, "half\ud800", new string('x', 2000) })
                Assert.IsFalse(Ledger.TryGet(entity, "gold", out _));
        }

        [Test]
        public void ANulDoesNotCutAName()
        {
            Ledger.Set("a\0b", "gold", 1);
            Assert.AreEqual(0, Ledger.Get("a", "gold"));
            CollectionAssert.AreEqual(new[] { "a\0b" }, Ledger.Entities);
        }

        [Test]
        public void IdsAreEqualByTheLibrarysFoldingInAnyCulture() => OnAnotherThread(() =>
        {
            CultureInfo.CurrentCulture = new CultureInfo("tr-TR");
            foreach (var (left, right) in new[] { (" INSIGHT\t", "insight"), ("Straße", "STRASSE"), (" ", null) })
            {
                Assert.IsTrue(new QuantityId(left) == new QuantityId(right), left);
                Assert.AreEqual(new QuantityId(left).GetHashCode(), new QuantityId(right).GetHashCode());
            }
            Assert.IsTrue(new QuantityId("ıd") != new QuantityId("id"));
            Assert.IsTrue(new QuantityId("karma") == "KARMA" && "gold" != new QuantityId("karma"));
            Assert.AreEqual("Karma", (string)new QuantityId(" Karma "));
            Assert.IsTrue(default(QuantityId).IsEmpty && default(QuantityId).Value.Length == 0);
        });

        [Test]
        public void IdsStayEqualAfterManyOthersHaveComeAndGone()
        {
            QuantityId gold = "GOLD";
            for (var i = 0; i < 70_000; i++)
                Assert.IsFalse(Ledger.IsRegistered($"passing.{i}"));
            Ledger.Set("p", "Gold", 4);
            Assert.AreEqual((true, 4L), (gold == new QuantityId("gold"), Ledger.Get("p", gold)));
        }

        [Test]
        public void OneIdServesWorldsThatRegisteredInAnotherOrder()
        {
            using var other = new QuantityLedger();
            other.Register(new QuantityDefinition("karma", 1));
            other.Register(new QuantityDefinition("gold", 2));
            QuantityId gold = "gold";
            Assert.AreEqual((0L, 2L, 0L), (Ledger.Get("p", gold), other.Get("p", gold), Ledger.Get("p", gold)));
        }

        [Test]
        public void KeysReachTheSameSlotsAndOutliveALoad()
        {
            var (p, q, gold) = (World.GetEntityKey("p"), World.GetEntityKey("q"), Ledger.GetKey("gold"));
            World.Load(World.Save());
            Assert.AreEqual((10L, 15L), (Ledger.Set(p, gold, 10), Ledger.Add(p, gold, 5)));
            Assert.IsTrue(Ledger.TrySpend(p, gold, 3) && Ledger.Transfer(p, q, gold, 4));
            Assert.IsFalse(Ledger.TrySpend(p, gold, 9) || Ledger.Transfer(p, q, gold, 9));
            Assert.AreEqual((8L, 4L, "q"), (Ledger.Get("p", "gold"), Ledger.Get(q, gold), World.GetEntityId(q)));
        }

        [Test]
        public void ForeignRemovedAndUnsetKeysAreRefused()
        {
            using var other = NewWorld();
            var (removed, gold) = (World.GetEntityKey("p"), Ledger.GetKey("gold"));
            World.RemoveEntity(removed);
            foreach (var key in new[] { removed, other.GetEntityKey("p"), default })
            {
                Refused<ArgumentException>(() => Ledger.Get(key, gold), "key");
                Refused<ArgumentException>(() => Ledger.Add(key, gold, 1), "key");
                Refused<ArgumentException>(() => Ledger.Subscribe(_ => { }, entity: key), "key");
            }
        }

        [Test]
        public void BatchesApplyWholeOrNotAtAll()
        {
            var entities = new[] { "p", "q", "p" }.Select(World.GetEntityKey).ToArray();
            var ids = Enumerable.Repeat(Ledger.GetKey("karma"), 3).ToArray();
            var results = new long[3];
            Ledger.SetMany(entities, ids, new long[] { 1, 2, 3 });
            Ledger.AddMany(entities, ids, new long[] { 10, 20, 500 }, results);
            CollectionAssert.AreEqual(new[] { 13, 22, 100 }, results);

            Assert.IsFalse(Ledger.TrySpendMany(entities, ids, new long[] { 150, 1, 51 }));
            Assert.IsTrue(Ledger.TrySpendMany(entities, ids, new long[] { 1, 1, 1 }));
            Refused<ArgumentException>(() => Ledger.AddMany(entities, ids, new long[2]), "length");
            Refused<ArgumentException>(() => Ledger.GetMany(entities, ids, new long[2]), "length");
            Refused<ArgumentException>(() => Ledger.AddMany(new[] { entities[0], entities[1], default }, ids, results), "2");
            Ledger.GetMany(entities, ids, results);
            CollectionAssert.AreEqual(new[] { 98, 21, 98 }, results);
            Ledger.AddMany(default, default, default);
        }

        [Test]
        public void AListIsACopyThatLaterWritesLeaveAlone()
        {
            Ledger.Set("p", "gold", 1);
            var seen = new List<string>();
            foreach (var (entity, id, value) in Ledger.GetAllTouched())
                seen.Add($"{entity} {id.Value} {value} {Ledger.Add("q", id, 1)}");
            CollectionAssert.AreEqual(new[] { "p Gold 1 1" }, seen);
        }

        private sealed class Morale : IQuantityDefinition
        {
            public QuantityId Id => "Morale";
            public string DisplayName => "Morale";
            public string Category => null;
            public long InitialValue => 20;
            public long Min => -50;
            public long Max => 50;
            public bool Clamp { get; set; } = true;
            public string IconGlyph => null;
        }
    }
}
