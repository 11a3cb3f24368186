using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class SaveTests : Fixture
    {
        [Test]
        public void AFileWithAnyNameRoundTripsAndKeepsABackup()
        {
            var path = PathOf("партия 一 😀.json");
            World.GameVersion = 12;
            Ledger.Set("p", "gold", long.MaxValue);
            World.SaveToFile(path);
            World.Reset();
            World.SaveToFile(path);

            using var other = NewWorld();
            var report = other.LoadFromFile(path + ".bak");
            Assert.AreEqual((12L, 1L, 0L), (report.GameVersion, report.Loaded, other.GameVersion));
            Assert.AreEqual(long.MaxValue, other.Ledger.Get("p", "gold"));
            foreach (var info in new[] { SaveInfo.ReadFile(path), SaveInfo.Read(World.Save()), SaveInfo.Read(World.SaveToBytes()) })
                Assert.AreEqual((2L, 12L), (info.FormatVersion, info.GameVersion));
        }

        [Test]
        public void FileErrorsAreTheClassLibrarysOwn()
        {
            Refused<FileNotFoundException>(() => World.LoadFromFile(PathOf("missing.json")), "missing.json");
            Refused<FileNotFoundException>(() => World.DefineFromFile(PathOf("missing.json")), "missing.json");
            File.WriteAllText(PathOf("file"), "");
            Refused<IOException>(() => World.SaveToFile(PathOf("file/save.json")), "save.json");
        }

        [Test]
        public void TextLoadsAsEditorsWriteIt()
        {
            Ledger.Set("é", "gold", 7);
            var save = World.Save();
            foreach (var encoding in new[] { Encoding.UTF8, Encoding.Unicode })
                Assert.AreEqual(1, World.Load(encoding.GetBytes("\ufeff" + save)).Loaded);
            Assert.AreEqual(1, World.Load("\ufeff" + save).Loaded);
            Assert.Catch(() => World.Load(save.Replace('é', '\ud800')));
            Assert.AreEqual(save, Encoding.UTF8.GetString(World.SaveToBytes()));

            File.WriteAllText(PathOf("rules.json"), "// Ours\r\n{\"quantities\": [{\"id\": \"xp\"},],}", Encoding.UTF8);
            World.DefineFromFile(PathOf("rules.json"));
            World.Define(Encoding.UTF8.GetBytes("{\"quantities\": [{\"id\": \"mana\"}]}"));
            Assert.IsTrue(Ledger.IsRegistered("xp") && Ledger.IsRegistered("mana"));
        }

        [Test]
        public void EveryTruncationAndAFileOfZerosChangeNothing()
        {
            Flags.SetString("name", "Zoë");
            var save = World.SaveToBytes();
            Ledger.Set("p", "gold", 1);
            var hash = World.StateHash();
            foreach (var bytes in save.Select((_, length) => save.Take(length).ToArray()).Append(new byte[save.Length]))
                Refused(TallyError.DamagedSave, () => World.Load(bytes));
            Refused(TallyError.DamagedSave, () => World.Load((string)null));
            Assert.AreEqual(hash, World.StateHash());
        }

        [TestCase("de-DE", "en-US")]
        [TestCase("en-US", "de-DE")]
        public void TheCultureDoesNotShow(string saving, string loading) => OnAnotherThread(() =>
        {
            CultureInfo.CurrentCulture = new CultureInfo(saving);
            Flags.SetFloat("price", 18.5f);
            var save = World.Save();
            StringAssert.Contains(":18.5}", save);
            CultureInfo.CurrentCulture = new CultureInfo(loading);
            World.Load(save);
            Assert.AreEqual((18.5f, "18.5", save), (Flags.GetFloat("price"), Flags.Get("price").ToString(), World.Save()));
        });

        [Test]
        public void TheReportNamesWhatWasRenamedClampedAndKeptAside()
        {
            using var old = new World();
            old.Define("{\"quantities\": [{\"id\": \"karma\"}, {\"id\": \"dlc.rep\"}]}");
            old.Apply(new Transaction().Set("hero", "karma", 500).Set("q", "dlc.rep", 7).SetFlag("door", true));
            World.RenameEntity("hero", "p");
            World.RenameFlag("door", "gate");
            var notes = World.Load(old.Save()).Notes;

            var expected = new[]
            {
                (LoadNoteKind.Clamped, StoreKind.Ledger, "karma", 1L),
                (LoadNoteKind.KeptAside, StoreKind.Ledger, "dlc.rep", 1L),
                (LoadNoteKind.Renamed, StoreKind.Flags, "door", 1L),
            };
            CollectionAssert.IsSubsetOf(expected, notes.Select(note => (note.Kind, note.Store, note.Name, note.Count)).ToList());
            Assert.IsTrue(notes.All(note => note.Message.Contains(note.Name)));
            Assert.AreEqual((100L, true, 1L), (Ledger.Get("p", "karma"), Flags.GetBool("gate"), World.Purge()));
        }

        [Test]
        public void ASnapshotIsWrittenOnAnotherThreadButNeverOverALaterSave()
        {
            Ledger.Set("p", "gold", 1);
            using var snapshot = World.Snapshot();
            OnThreads(2, thread =>
            {
                if (thread == 0)
                    snapshot.SaveToFile(PathOf("quick"));
                else
                    Ledger.Set("p", "gold", 2);
            });
            World.LoadFromFile(PathOf("quick"));
            Assert.AreEqual(1, Ledger.Get("p", "gold"));
            World.SaveToFile(PathOf("quick"));
            Refused(TallyError.Superseded, () => snapshot.SaveToFile(PathOf("quick")));

            using var other = NewWorld();
            Refused<ArgumentException>(() => other.Rollback(snapshot), "world");
        }

        [Test]
        public void TheFirstFormatVersionStillLoads()
        {
            var saves = Directory.GetFiles("tests/saves", "*.json").Where(path => !path.Contains("definitions")).ToList();
            Assert.IsNotEmpty(saves);
            foreach (var report in saves.Select(path => World.LoadFromFile(path)))
                Assert.Greater(report.Loaded + report.KeptAside, 0);
        }
    }
}
