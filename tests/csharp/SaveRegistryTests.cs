using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class SaveRegistryTests : Fixture
    {
        private readonly SaveOwnershipRegistry _registry = new();

        public SaveRegistryTests()
        {
            QuantityLedgerSaveAdapter.RegisterWith(_registry, Ledger);
            _registry.Register(new WorldFlagsSaveData(Flags));
            _registry.Register(new ConsumptionSaveData(Consumption));
            _registry.Register(new AttributesSaveData(Attributes));
            World.Apply(new Transaction().Set("p", "gold", 42).SetFlag("met", true).SetBase("p", "speed", 2));
            Consumption.Add("wood", 3);
        }

        [Test]
        public void TheFourSectionsHoldTheWholeState()
        {
            var (payloads, save) = (_registry.CaptureAll(), World.Save());
            World.Reset();
            var empty = World.Save();
            Assert.IsTrue(_registry.RestoreAll(payloads));
            Assert.AreEqual(save, World.Save());
            Assert.IsTrue(_registry.RestoreAll(new Dictionary<string, string>()));
            Assert.AreEqual(empty, World.Save());
        }

        [Test]
        public void ABadSectionChangesNothingAndFiresNothing()
        {
            var payloads = new Dictionary<string, string>(_registry.CaptureAll()) { [AttributesSaveData.DataId] = "{" };
            Ledger.Set("p", "gold", 43);
            var (save, fired) = (World.Save(), 0);
            Ledger.Changed += (_, _, _, _) => fired++;
            World.Reloaded += _ => fired++;
            Assert.IsFalse(_registry.RestoreAll(payloads));
            Assert.AreEqual((save, 0), (World.Save(), fired));
            Assert.IsInstanceOf<TallyException>(TakeErrors().Single());
        }

        [Test]
        public void AGamesSectionThatRefusesPutsTheEarlierOnesBack()
        {
            var (first, second) = (new Note("first"), new Note("second"));
            _registry.Register(first);
            _registry.Register(second);
            var (save, fired) = (World.Save(), 0);
            Ledger.Changed += (_, _, _, _) => fired++;
            Assert.IsFalse(_registry.RestoreAll(new Dictionary<string, string> { ["first"] = "new", ["second"] = "bad" }));
            Assert.AreEqual(("", save, 0), (first.CaptureState(), World.Save(), fired));
            StringAssert.Contains("second", TakeErrors().Single().Message);
        }

        [Test]
        public void ASectionWithNoOwnerSurvivesUntilOneComes()
        {
            _registry.RestoreAll(new Dictionary<string, string> { ["dlc"] = "kept" });
            Assert.AreEqual("kept", _registry.CaptureAll()["dlc"]);
            var late = new Note("dlc");
            _registry.Register(late);
            Assert.AreEqual("kept", late.CaptureState());
        }

        [Test]
        public void AnIdHasOneOwnerAtATime()
        {
            Refused<InvalidOperationException>(() => _registry.Register(new QuantityLedgerSaveAdapter(Ledger)), "com.zoa.quantities");
            Assert.IsTrue(_registry.Unregister(QuantityLedgerSaveAdapter.CanonicalPackageId));
            QuantityLedgerSaveAdapter.RegisterWith(_registry, Ledger);
        }

        [Test]
        public void TheLedgersAdapterRaisesLoadsAndLogsWhatItKeptAside()
        {
            var (adapter, heard) = (new QuantityLedgerSaveAdapter(Ledger), new List<(long, ChangeCause)>());
            Ledger.Subscribe(change => heard.Add((change.NewValue, change.Cause)));
            Assert.IsTrue(adapter.RestoreState(adapter.CaptureState().Replace("gold", "silver")));
            CollectionAssert.AreEqual(new[] { (0L, ChangeCause.Load) }, heard);
            StringAssert.Contains("silver", Warnings.Single());
            Assert.IsFalse(adapter.RestoreState(null) || adapter.RestoreState("{}"));
            Assert.AreEqual((2, 1L), (TakeErrors().Count, adapter.LastReport.KeptAside));
        }

        [Test]
        public void RestoringTheLedgerPaysNoRewardAgain()
        {
            Ledger.Changed += (entity, id, before, after) =>
            {
                if (id == "karma" && before < 50 && after >= 50)
                    Ledger.Add(entity, "gold", 1000);
            };
            Ledger.Add("p", "karma", 60);
            for (var run = 0; run < 2; run++)
            {
                var payloads = _registry.CaptureAll();
                World.Reset();
                Assert.IsTrue(_registry.RestoreAll(payloads));
                Assert.AreEqual(1042, Ledger.Get("p", "gold"));
            }
            Assert.AreEqual(2, Warnings.Count);
        }

        [Test]
        public void SectionsFollowTheRegistryToItsFirstStoresWorldAndOutlastIt()
        {
            var (registry, note) = (new SaveOwnershipRegistry(), new Note("note", "mine"));
            registry.RestoreAll(new Dictionary<string, string>(_registry.CaptureAll()) { ["dlc"] = "kept" });
            registry.Register(note);
            using (var world = NewWorld())
            {
                QuantityLedgerSaveAdapter.RegisterWith(registry, world.Ledger);
                Assert.AreEqual(42, world.Ledger.Get("p", "gold"));
                StringAssert.Contains("\"mine\"", world.Save());
                registry.Unregister(QuantityLedgerSaveAdapter.CanonicalPackageId);
            }
            note.Text = "later";
            Assert.AreEqual(("later", "kept"), (registry.CaptureAll()["note"], registry.CaptureAll()["dlc"]));
        }

        [Test]
        public void ASectionThatWasAwayForAResetReturnsToItsDefaults()
        {
            var (note, newcomer) = (new Note("note", "old game"), new Note("note", "its own"));
            _registry.Register(note);
            _registry.Unregister("note");
            _registry.Register(note);
            Assert.AreEqual("old game", note.Text);
            _registry.Unregister("note");
            World.Reset();
            _registry.Register(note);
            Assert.AreEqual("", note.Text);

            _registry.Unregister("note");
            World.Reset();
            _registry.Register(newcomer);
            Assert.AreEqual("its own", newcomer.Text);
        }

        [Test]
        public void ARegistryOutlastsAWorldThatEndsUnderIt()
        {
            _registry.Register(new Note("note", "mine"));
            World.Dispose();
            Assert.AreEqual(new[] { "mine" }, _registry.CaptureAll().Values.ToArray());
        }

        [Test]
        public void ASecondRegistryLeavesTheFirstOnesSectionsAlone()
        {
            var (profile, note) = (new SaveOwnershipRegistry(), new Note("note", "mine"));
            _registry.Register(note);
            profile.Register(new WorldFlagsSaveData(Flags));
            Assert.AreEqual(new[] { WorldFlagsSaveData.DataId }, profile.CaptureAll().Keys.ToArray());
            Assert.IsTrue(profile.RestoreAll(new Dictionary<string, string>()));
            Assert.AreEqual((false, "mine", 42L), (Flags.Has("met"), note.Text, Ledger.Get("p", "gold")));
        }
    }
}
