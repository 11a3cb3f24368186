using System;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tally.Tests
{
    internal sealed class LedgerTests : Playing
    {
        private const string Section = QuantityLedgerSaveAdapter.CanonicalPackageId;

        [Test]
        public void AnAssetGivesEveryFieldToTheLedger()
        {
            var asset = Asset<QuantityDefinitionAsset>(new
            {
                id = " Karma ",
                displayName = "Name",
                description = "About",
                category = "moral",
                iconGlyph = "☯",
                initialValue = 3L,
                clamp = true,
                min = -5L,
                max = 8L,
                formerIds = new[] { "virtue" },
            });
            PlaceLedger(asset);
            var read = World.Ledger.GetDefinition("karma");
            Assert.AreEqual(
                ("Karma", "Name", "About", "moral", "☯", "virtue"),
                (read.Id.Value, read.DisplayName, read.Description, read.Category, read.IconGlyph, read.FormerIds[0]));
            Assert.AreEqual((3L, -5L, 8L), (read.InitialValue, read.Min, read.Max));
        }

        [Test]
        public void DefinitionsAreReadyBeforeAnEarlyScriptWakes()
        {
            var watcher = Engine.Load(() =>
            {
                var early = new GameObject("Installer").AddComponent<LedgerWatcher>();
                var ledger = new GameObject("Tally").AddComponent<QuantityLedgerComponent>();
                With(ledger, new { definitions = new[] { Quantity("gold") } });
                return early;
            });
            World.Ledger.Add("hero", "gold", 500);
            Assert.AreEqual(1, watcher.RegisteredAtAwake);
            Assert.AreEqual(new[] { "gold 0>500" }, watcher.Heard);
        }

        [TestCase("Quantities", "z,a,m,n,dlc")]
        [TestCase(" ", "z,a,dlc")]
        public void TheListComesFirstThenTheScanThenAdditions(string resourcesScanPath, string expected)
        {
            foreach (var path in new[] { "Quantities/n", "Quantities/m", "Other/x" })
                Engine.Assets[path] = Quantity(path[^1..]);
            var definitions = new[] { Quantity("z"), Quantity("a") };
            var component = Place<QuantityLedgerComponent>(new { definitions, resourcesScanPath });
            component.RegisterAdditional(new[] { Quantity("dlc") });
            Assert.AreEqual(expected, string.Join(",", QuantityIds()));
        }

        [Test]
        public void ABadAssetIsNamedAndStopsNoOther()
        {
            var (crossed, deleted) =
                (Asset<QuantityDefinitionAsset>(new { id = "karma", clamp = true, min = 200L }), Quantity("x"));
            crossed.name = "Karma Asset";
            Object.DestroyImmediate(deleted);
            PlaceLedger(crossed, null, deleted, Quantity("gold"));
            Logged("'Karma Asset'", "min 200 is above max 100");
            Assert.AreEqual(new[] { "gold" }, QuantityIds());
        }

        [Test]
        public void ASceneChangeKeepsTheValuesAndPassesTheSectionOn()
        {
            var gold = Quantity("gold");
            PlaceLedger(gold).Ledger.Add("hero", "gold", 7);
            Assert.IsTrue(Saves.IsRegistered(Section));
            Engine.UnloadScene();
            Assert.IsFalse(Saves.IsRegistered(Section));
            Assert.AreEqual(7, ServiceRegistry.Get<IQuantityLedger>().Get("hero", "gold"));
            Assert.AreEqual(7, PlaceLedger(gold).Ledger.Get("hero", "gold"));
            Contains(Saves.CaptureAll()[Section], "\"value\":7");
        }

        [Test]
        public void ASceneWithNoComponentStillSavesAndRestoresTheLedger()
        {
            PlaceLedger(Quantity("gold")).Ledger.Add("hero", "gold", 7);
            Engine.UnloadScene();
            World.Ledger.Add("hero", "gold", 1);
            var sections = Saves.CaptureAll();
            World.Ledger.Add("hero", "gold", 100);
            Assert.IsTrue(Saves.RestoreAll(sections));
            Assert.AreEqual(8, World.Ledger.Get("hero", "gold"));
        }

        [Test]
        public void AGameWithNoComponentSavesTheLedgerInARegistryThatArrivesLoaded()
        {
            World.Ledger.Register(Quantity("gold"));
            World.Ledger.Add("hero", "gold", 7);
            var own = new SaveOwnershipRegistry();
            Assert.IsTrue(own.RestoreAll(Saves.CaptureAll()));
            World.Reset();
            ServiceRegistry.Register<ISaveOwnershipRegistry>(own);
            Assert.AreEqual(8, World.Ledger.Add("hero", "gold", 1));
            Contains(own.CaptureAll()[Section], "\"value\":8");
        }

        [Test]
        public void ANewGameForgetsASaveLoadedInAMenu()
        {
            var gold = Quantity("gold");
            PlaceLedger(gold).Ledger.Add("hero", "gold", 7);
            var sections = Saves.CaptureAll();
            PlayAgain();
            Saves.RestoreAll(sections);
            Logged("'gold' was kept aside");
            World.Reset();
            Assert.AreEqual(0, PlaceLedger(gold).Ledger.Get("hero", "gold"));
        }

        [Test]
        public void ARefusedIdIsNotMarkupInTheConsole()
        {
            var crossed = Asset<QuantityDefinitionAsset>(new { id = "<b>", clamp = true, min = 200L });
            PlaceLedger(crossed);
            Logged("<\u200Bb>");
        }

        [Test]
        public void OverlappingScenesKeepTheSectionUntilTheLastGoes()
        {
            var (first, second) = (Place<QuantityLedgerComponent>(), Place<QuantityLedgerComponent>());
            Object.DestroyImmediate(first.gameObject);
            Assert.IsTrue(Saves.IsRegistered(Section));
            Object.DestroyImmediate(second.gameObject);
            Assert.IsFalse(Saves.IsRegistered(Section));
        }

        [Test]
        public void TheSectionsIdCanBeLeftToTheGame()
        {
            Place<QuantityLedgerComponent>(new { autoRegisterSaveAdapter = false });
            Assert.IsFalse(Saves.IsRegistered(Section));
            QuantityLedgerSaveAdapter.RegisterWith(Saves, World.Ledger);
            Place<QuantityLedgerComponent>();
            Engine.UnloadScene();
            Assert.IsTrue(Saves.IsRegistered(Section));
        }

        [Test]
        public void APrivateLedgerTakesTheSectionFromTheDefaultWorld()
        {
            using var own = new QuantityLedger();
            foreach (var ledger in new[] { own, World.Ledger })
                ledger.Register(Quantity("gold"));
            QuantityLedgerSaveAdapter.RegisterWith(Saves, own);
            own.Set("hero", "gold", 7);
            var sections = Saves.CaptureAll();
            own.Clear();
            World.Ledger.Set("hero", "gold", 1);
            Assert.IsTrue(Saves.RestoreAll(sections));
            Assert.AreEqual((7L, 1L), (own.Get("hero", "gold"), World.Ledger.Get("hero", "gold")));
        }

        [Test]
        public void ASaveLoadedInAMenuReachesTheSceneThatDefinesIt()
        {
            var gold = Quantity("gold");
            PlaceLedger(gold).Ledger.Add("hero", "gold", 7);
            var (save, sections) = (World.Save(), Saves.CaptureAll());
            foreach (var load in new Action[] { () => World.Load(save), () => Saves.RestoreAll(sections) })
            {
                PlayAgain();
                load();
                Assert.AreEqual(7, PlaceLedger(gold).Ledger.Get("hero", "gold"));
            }
            Logged("'gold' was kept aside");
        }
    }
}
