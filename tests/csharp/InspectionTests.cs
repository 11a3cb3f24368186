using System;
using System.Linq;
using System.Text;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class InspectionTests : Fixture
    {
        [Test]
        public void ALookGivesRowsAndRecentChanges()
        {
            using var inspector = new WorldInspector(World);
            Repeat(() => Ledger.Add("player", "karma", 2));
            var view = inspector.Look(search: "karma", time: 7);
            var (row, change) = (view.Rows.Single(), view.Recent.Single());
            Assert.AreEqual(("player / karma", "6", FlagKind.Int, true), (row.Label, row.Text, row.Kind, row.IsStored));
            Assert.AreEqual(("6", "add", 3L, 7.0), (change.NewText, change.Cause, change.Count, change.Time));
            Assert.AreEqual(2, inspector.Look(StoreKind.Ledger, limit: 1).Total);
            inspector.ClearRecent();
            Assert.IsEmpty(inspector.Look().Recent);
        }

        [Test]
        public void AnInspectorTakesNothingFromTheGamesHandlers()
        {
            var heard = 0;
            Ledger.Changed += (_, _, _, _) => heard++;
            using var inspector = new WorldInspector(World);
            Repeat(() => Ledger.Add("player", "gold", 1));
            Assert.AreEqual((3, 3L), (heard, inspector.Look().Recent.Single().Count));
        }

        [Test]
        public void AnInspectorAloneHearsEachKindOfWrite()
        {
            using var inspector = new WorldInspector(World);
            Ledger.Add("player", "gold", 9);
            Repeat(() => Ledger.Transfer("player", "shop", "gold", 1));
            Repeat(() => Attributes.AddBase("player", "speed", 1));
            Flags.SetString("mood", "calm");
            Flags.SetString("mood", "cross");
            World.BindThread();
            OnAnotherThread(() => Ledger.Add("player", "karma", 1));
            World.Dispatch();
            Assert.AreEqual(1 + 6 + 3 + 2 + 1, inspector.Look().Recent.Sum(change => change.Count));
        }

        [Test]
        public void AnEditKeepsAFlagsKind()
        {
            using var inspector = new WorldInspector(World);
            inspector.Edit(StoreKind.Flags, null, "lives", "3");
            Refused<ArgumentException>(() => inspector.Edit(StoreKind.Flags, null, "lives", "1.5"), "1.5");
            Assert.AreEqual(3, Flags.GetInt("lives"));
            inspector.Reset(StoreKind.Flags, null, "lives");
            Assert.IsFalse(Flags.Has("lives"));
        }

        [Test]
        public void ProvidersRunForEffectiveValuesAndExplanations()
        {
            Attributes.SetCombiner(ModifierCombiners.Additive);
            Attributes.AddProvider("player", new Provider((_, _, all) => all.Add(new AttributeModifier(41))));
            using var inspector = new WorldInspector(World);
            StringAssert.Contains("42", inspector.Look(StoreKind.Attributes, effective: true).Rows.Single().Detail);
            StringAssert.Contains("42", inspector.Explain(StoreKind.Attributes, "player", "speed"));
        }

        [Test]
        public void AnInspectorOutlivesItsWorld()
        {
            using var inspector = new WorldInspector(World);
            World.Dispose();
            Refused<ObjectDisposedException>(() => inspector.Look());
        }

        [Test]
        public void SnapshotsAndSavesAreCompared()
        {
            Ledger.Set("player", "gold", 5);
            using var before = World.Snapshot();
            Assert.AreEqual(World.StateHash(), before.StateHash());
            Ledger.Set("player", "gold", 7);
            Flags.SetBool("done", true);
            using var after = World.Snapshot();
            foreach (var diff in new[]
            {
                before.Diff(after, limit: 1),
                StateDiff.OfSaves(before.Save(), after.Save(), limit: 1),
                StateDiff.OfSaves(Encoding.UTF8.GetBytes(before.Save()), after.SaveCompact(), limit: 1),
            })
            {
                var only = diff.Differences.Single();
                Assert.AreEqual((2L, 5, 7), (diff.Total, only.Old.AsInt(), only.New.AsInt()));
                Assert.AreEqual("ledger player / gold: 5 -> 7", only.ToString());
            }
            Refused<ArgumentOutOfRangeException>(() => before.Diff(after, -1));
            Refused(TallyError.DamagedSave, () => StateDiff.OfSaves("{", after.Save()));
        }
    }
}
