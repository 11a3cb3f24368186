using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using StandIn;
using Tally.Samples;
using UnityEngine;

namespace Tally.Tests
{
    internal sealed class SaveTests : Playing
    {
        private static string SavePath => Application.persistentDataPath + "/slot.tally";

        [TestCase(true)]
        [TestCase(false)]
        public void ASceneThatWasLeftIsInTheSave(bool unregisters)
        {
            var chests = Place<Chests>();
            (chests.Opened, chests.Unregisters) = (7, unregisters);
            Engine.UnloadScene();
            var sections = Saves.CaptureAll();
            Assert.AreEqual(7, Place<Chests>().Opened);
            PlayAgain();
            Assert.IsTrue(Saves.RestoreAll(sections));
            Assert.AreEqual(7, Place<Chests>().Opened);
        }

        [Test]
        public void ARegisteredSectionIsInTheFile()
        {
            Place<Chests>().Opened = 7;
            World.SaveToFile(SavePath);
            PlayAgain();
            var chests = Place<Chests>();
            World.LoadFromFile(SavePath);
            Assert.AreEqual(7, chests.Opened);
        }

        [Test]
        public void ANewGameForgetsASectionThatWasWaiting()
        {
            Assert.IsTrue(Saves.RestoreAll(new Dictionary<string, string> { ["chests"] = "7" }));
            World.Reset();
            Assert.AreEqual(0, Place<Chests>().Opened);
        }

        [Test]
        public void ALateRefusalIsLoggedAndKeptAsideAndTheLiveStateSaved()
        {
            Saves.RestoreAll(new Dictionary<string, string> { ["chests"] = "many" });
            Place<Chests>().Opened = 2;
            Logged("chests", "refused", "kept aside");
            var sections = Saves.CaptureAll();
            Assert.AreEqual("2", sections["chests"]);
            PlayAgain();
            Saves.RestoreAll(sections);
            Engine.Problems.Clear();
            Assert.AreEqual("many", World.GetKeptAside(StoreKind.Sections).Single().Payload.Text);
        }

        [TestCase("default")]
        [TestCase("new")]
        [TestCase("wrapped")]
        public void ARestoreThatFailsAtItsLastSectionChangesAndFiresNothing(string registry)
        {
            var hero = PlaceLedgerAndHero();
            Use(registry);
            Place<Chests>().Opened = 3;
            var sections = new Dictionary<string, string>(Saves.CaptureAll()) { ["chests"] = "many" };
            World.Ledger.Set("hero", "gold", 600);
            hero.SetBase("speed", 4);
            var (hash, fired) = (World.StateHash(), 0);
            World.Ledger.Changed += (_, _, _, _) => fired++;
            World.Reloaded += _ => fired++;
            Assert.IsFalse(Saves.RestoreAll(sections));
            Logged("chests", "refused");
            Engine.Frame();
            Assert.AreEqual((hash, 0, true), (World.StateHash(), fired, hero.IsDirty));
        }

        [TestCase("new")]
        [TestCase("wrapped")]
        public void TheGamesOwnRegistryWorksInTheSameFrame(string registry)
        {
            PlaceLedgerAndHero();
            var chests = Place<Chests>();
            chests.Opened = 7;
            World.Ledger.Set("hero", "gold", 5);
            Use(registry);
            var sections = Saves.CaptureAll();
            World.Reset();
            Assert.IsTrue(Saves.RestoreAll(sections));
            Assert.AreEqual((6L, 7), (World.Ledger.Add("hero", "gold", 1), chests.Opened));
            Engine.Frame();
            Assert.AreEqual(6, World.Ledger.Get("hero", "gold"));
        }

        [Test]
        public void ABackgroundLoadIsAppliedBeforeAFramesScripts()
        {
            Place<Chests>().Opened = 7;
            World.SaveToFileAsync(SavePath).Wait();
            PlayAgain();
            var chests = Place<Chests>();
            var loading = World.LoadFromFileAsync(SavePath);
            World.WaitForSaves();
            Assert.AreEqual(0, chests.Opened);
            Engine.Frame();
            Assert.AreEqual((7, true), (chests.Opened, loading.IsCompletedSuccessfully));
        }

        [Test]
        public void QuittingWaitsForSavesThatBeginBeforeItOrInOnDestroy()
        {
            World.Sections.Set("large", new byte[1 << 22]);
            var early = Application.persistentDataPath + "/early.json";
            var finished = new List<bool>();
            Place<LastWords>().Say = () =>
            {
                finished.Add(File.Exists(early));
                finished.Add(World.SaveToFileAsync(SavePath).IsCompletedSuccessfully);
            };
            World.SaveToFileAsync(early);
            Engine.Quit();
            Assert.AreEqual(new[] { true, true }, finished);
        }

        [Test]
        public void AScriptReloadWaitsForASaveAndCancelsALoad()
        {
            World.Sections.Set("large", new byte[1 << 22]);
            var (saving, loading) = (World.SaveToFileAsync(SavePath), World.LoadFromFileAsync(SavePath));
            EditorHost.PrepareReload();
            EditorHost.Session.Clear();
            Assert.IsTrue(File.Exists(SavePath) && loading.IsCanceled);
            saving.Wait();
        }

        [Test]
        public void TheLoadMenuSavesLoadsAndRecovers()
        {
            Place<Camera>(name: "a view");
            var (menu, chests) = (Place<LoadMenu>(), Place<Chests>());
            foreach (var (opened, button) in new[] { (1, "New save"), (2, "Overwrite"), (3, "Load") })
            {
                chests.Opened = opened;
                Click(menu, button);
            }
            Assert.AreEqual(2, chests.Opened);
            CollectionAssert.Contains(Screen.Draw(menu), "picture of a view");

            File.WriteAllText(Slots.List().Single().Path, "torn");
            Click(menu, "Load");
            Click(menu, "Load the backup");
            Assert.AreEqual(1, chests.Opened);
            Click(menu, "Delete");
            Engine.Frame(60);
            Assert.AreEqual("autosave-1", Slots.List().Single().Name);
        }

        private static void Click(LoadMenu menu, string button)
        {
            Engine.Frame();
            Screen.Use(menu, button);
            do
                Engine.Frame();
            while (Screen.Draw(menu)[0] == "Working...");
        }

        private static void Use(string registry)
        {
            if (registry != "default")
                ServiceRegistry.Register(
                    registry == "new" ? new SaveOwnershipRegistry() : (ISaveOwnershipRegistry)new Wrapper());
        }

        private sealed class Chests : MonoBehaviour, ISaveSection
        {
            public int Opened;
            public bool Unregisters = true;

            public string PackageId => "chests";

            public string CaptureState() => $"{Opened}";

            public bool RestoreState(string payloadJson)
            {
                var isNumber = int.TryParse(payloadJson, out var opened);
                Opened = isNumber ? opened : Opened;
                return isNumber;
            }

            public void ResetState() => Opened = 0;

            private void Awake() => ServiceRegistry.Get<ISaveOwnershipRegistry>().Register(this);

            private void OnDestroy()
            {
                if (Unregisters)
                    Saves.Unregister(PackageId);
            }
        }

        private sealed class LastWords : MonoBehaviour
        {
            public Action Say;

            private void OnDestroy() => Say();
        }

        private sealed class Wrapper : ISaveOwnershipRegistry
        {
            private readonly SaveOwnershipRegistry _inner = new();

            public void Register(ISaveSection section) => _inner.Register(section);
            public bool Unregister(string packageId) => _inner.Unregister(packageId);
            public bool IsRegistered(string packageId) => _inner.IsRegistered(packageId);
            public IReadOnlyDictionary<string, string> CaptureAll() => _inner.CaptureAll();
            public bool RestoreAll(IReadOnlyDictionary<string, string> payloads) => _inner.RestoreAll(payloads);
        }
    }
}
