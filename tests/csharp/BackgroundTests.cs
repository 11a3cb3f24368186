using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class BackgroundTests : Fixture
    {
        [Test]
        public void ASaveHoldsTheStateOfItsCallAndTheBoundThreadMayBlockOnIt()
        {
            World.BindThread();
            Ledger.Set("p", "gold", 1);
            var saving = World.SaveToFileAsync(PathOf("a.tally"));
            Ledger.Set("p", "gold", 2);
            saving.Wait();
            World.LoadFromFile(PathOf("a.tally"));
            Assert.AreEqual(1, Ledger.Get("p", "gold"));
        }

        [Test]
        public void AFailedSaveThatNobodyAwaitsIsLoggedByTheTimeSavesAreWaitedFor()
        {
            File.WriteAllText(PathOf("saves"), "");
            _ = Slots.AutosaveAsync(World);
            World.WaitForSaves();
            StringAssert.Contains("A background save failed", Warnings.Single());
        }

        [Test]
        public void AutosavesRotateInTheOrderTheyBegan()
        {
            var saving = Enumerable.Range(0, 3).Select(_ => Slots.AutosaveAsync(World, name: "a", keep: 2)).ToList();
            Assert.AreEqual(new[] { "a-1", "a-2", "a-1" }, Task.WhenAll(saving).Result);
        }

        [Test]
        public void AFlushEndsAfterTheFoldersEarlierSaves()
        {
            World.Sections.Set("large", new byte[1 << 22]);
            _ = Slots.SaveAsync(World, "one");
            Slots.FlushAsync().Wait();
            Assert.IsTrue(File.Exists(PathOf("saves/one.tally")));
        }

        [Test]
        public void ABoundWorldLoadsOnlyWhenItsThreadDispatches()
        {
            var threads = new List<int>();
            SaveWithGold("one", 1);
            World.BindThread();
            World.Sections.Own("note", () => "", _ => threads.Add(Environment.CurrentManagedThreadId));
            World.Reloaded += _ => threads.Add(Environment.CurrentManagedThreadId);
            var loading = ReadyToApply("one");
            OnAnotherThread(() => Assert.Catch(World.Dispatch));
            Assert.AreEqual((false, 0L), (loading.IsCompleted, Ledger.Get("p", "gold")));
            World.Dispatch();
            Assert.AreEqual((true, 1L), (loading.IsCompleted, Ledger.Get("p", "gold")));
            Assert.AreEqual(Enumerable.Repeat(Environment.CurrentManagedThreadId, 2).ToList(), threads);
        }

        [Test]
        public void LoadsApplyInTheOrderTheyBegan()
        {
            var heard = new List<long>();
            var golds = Enumerable.Range(1, 8).Select(gold => (long)gold).ToList();
            golds.ForEach(gold => SaveWithGold($"{gold}", gold));
            World.Reloaded += _ => heard.Add(Ledger.Get("p", "gold"));
            Task.WhenAll(golds.Select(gold => Slots.LoadAsync(World, $"{gold}"))).Wait();
            Assert.AreEqual(golds, heard);
        }

        [Test]
        public void UnbindingLetsAWaitingLoadThrough()
        {
            SaveWithGold("one", 1);
            World.BindThread();
            var loading = ReadyToApply("one");
            World.UnbindThread();
            Assert.AreEqual(1, loading.Result.Loaded);
        }

        [Test]
        public void ACancelledLoadOrAnEndedWorldChangesNothing()
        {
            SaveWithGold("one", 1);
            World.BindThread();
            using var source = new CancellationTokenSource();
            var cancelled = ReadyToApply("one", source.Token);
            source.Cancel();
            var late = ReadyToApply("one", source.Token);
            World.Dispatch();
            Assert.AreEqual(0, Ledger.Get("p", "gold"));
            var orphan = ReadyToApply("one");
            World.Dispose();
            Assert.IsTrue(cancelled.IsCanceled && late.IsCanceled && orphan.IsCanceled);
        }

        [Test]
        public void AFailureIsTheTasksException()
        {
            File.WriteAllText(PathOf("file"), "{");
            Refused<IOException>(() => World.SaveToFileAsync(PathOf("file/a.json")).GetAwaiter().GetResult(), "file");
            Refused<FileNotFoundException>(() => Slots.LoadAsync(World, "none").GetAwaiter().GetResult());
            Refused(TallyError.DamagedSave, () => World.LoadFromFileAsync(PathOf("file")).GetAwaiter().GetResult());
        }

        [Test]
        public void ShuttingDownWaitsForASave()
        {
            World.Sections.Set("large", new byte[1 << 22]);
            var saving = World.SaveToFileAsync(PathOf("a.json"));
            World.ShutDownAll();
            Assert.IsTrue(File.Exists(PathOf("a.json")));
            saving.Wait();
        }

        private void SaveWithGold(string slot, long gold)
        {
            Ledger.Set("p", "gold", gold);
            Slots.Save(World, slot);
            World.Reset();
        }

        private Task<LoadReport> ReadyToApply(string slot, CancellationToken cancellation = default)
        {
            var loading = Slots.LoadAsync(World, slot, cancellation: cancellation);
            // A list waits for the folder's background work.
            Slots.List();
            return loading;
        }
    }
}
