using System;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class SlotTests : Fixture
    {
        [Test]
        public void AHeaderComesBackWhole()
        {
            var header = new SlotHeader("Zoë's <b>mill")
            {
                SavedAt = DateTimeOffset.FromUnixTimeMilliseconds(1_700_000_000_123),
                Fields = { ["chapter"] = 2, ["hours"] = 1.5, ["hard"] = true, ["place"] = "村" },
                Thumbnail = new byte[] { 255, 0, 216 },
            };
            World.GameVersion = 4;
            Slots.Save(World, "../a:b", header);
            var slot = Slots.List().Single();
            Assert.AreEqual(("../a:b", SlotCondition.Sound, 4L), (slot.Name, slot.Condition, slot.GameVersion));
            Assert.AreEqual((header.Title, header.SavedAt), (slot.Header.Title, slot.Header.SavedAt));
            CollectionAssert.AreEqual(header.Fields, slot.Header.Fields);
            Assert.AreEqual(header.Thumbnail, slot.Header.Thumbnail);
            Assert.AreEqual(
                (Slots.Folder, new FileInfo(slot.Path).Length), (Path.GetDirectoryName(slot.Path), slot.Bytes));
        }

        [Test]
        public void ContinuingLoadsTheNewestSlot()
        {
            Refused<FileNotFoundException>(() => Slots.LoadLatest(World), "no slot");
            Slots.Save(World, "first");
            Ledger.Set("p", "gold", 5);
            Slots.Save(World, "second");
            World.Reset();
            var (name, report) = Slots.LoadLatest(World);
            Assert.AreEqual(("second", 1L, 5L), (name, report.Loaded, Ledger.Get("p", "gold")));
        }

        [Test]
        public void ASaveWithNoHeaderHasTheTime()
        {
            var before = DateTimeOffset.UtcNow.AddSeconds(-1);
            Assert.AreEqual("autosave-1", Slots.Autosave(World));
            Assert.That(Slots.Inspect("autosave-1").Header.SavedAt, Is.InRange(before, DateTimeOffset.UtcNow));
            Assert.IsNull(Slots.Inspect("autosave-2"));
        }

        [Test]
        public void ADamagedSlotSaysSoAndItsBackupLoads()
        {
            foreach (var gold in new[] { 1, 2 })
            {
                Ledger.Set("p", "gold", gold);
                Slots.Save(World, "one", new SlotHeader($"{gold} gold"));
            }
            File.WriteAllBytes(Slots.Inspect("one").Path, new byte[64]);
            var slot = Slots.List().Single();
            Assert.AreEqual(
                (SlotCondition.Damaged, true, "1 gold"), (slot.Condition, slot.BackupLoads, slot.Header.Title));
            Assert.IsNotEmpty(slot.Problem);
            Refused(TallyError.DamagedSave, () => Slots.Load(World, "one"));
            Slots.Load(World, "one", LoadMode.Backup);
            Assert.AreEqual(1, Ledger.Get("p", "gold"));
        }

        [Test]
        public void NoNameAndNoRotationAreRefused()
        {
            Refused<ArgumentNullException>(() => Slots.SaveAsync(World, null));
            Refused<ArgumentNullException>(() => Slots.Inspect(null));
            Refused<ArgumentOutOfRangeException>(() => Slots.Autosave(World, keep: 0));
            Assert.IsEmpty(Slots.List());
        }

        [Test]
        public void ATallyFileAndASnapshotAreCompact()
        {
            Ledger.Set("p", "gold", 7);
            World.SaveToFile(PathOf("a.tally"));
            using var snapshot = World.Snapshot();
            Assert.AreEqual(World.SaveCompact(), File.ReadAllBytes(PathOf("a.tally")));
            Assert.AreEqual(World.SaveCompact(), snapshot.SaveCompact());
            Assert.AreEqual(2, SaveInfo.Read(snapshot.SaveCompact()).FormatVersion);
        }
    }
}
