using System;
using System.Collections.Generic;
using System.Threading;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;

namespace Tally.Tests
{
    internal sealed class ConsumptionSystemTests : Playing
    {
        private static readonly SemaphoreSlim Gate = new(0);

        public ConsumptionSystemTests() => Counter.Register("wood");

        private static ConsumptionCounter Counter => World.Consumption;

        [Test]
        public void TheClassicSystemFollowsItsFormulaThroughJobs()
        {
            var system = new CountConsumptionSystem();
            using var seen = new NativeArray<int>(5, Allocator.TempJob);
            JobHandle reader = default;
            for (var update = 0; update < seen.Length; update++)
            {
                Burn(system, 60);
                Burn(system, 40);
                system.Update();
                var job = new ReadJob { Rates = system.GetConsumptions(out var deps), Seen = seen, At = update };
                system.AddConsumptionReader(reader = job.Schedule(JobHandle.CombineDependencies(deps, reader)));
            }
            reader.Complete();
            Assert.AreEqual(new[] { 100, 1027, 1677, 2125, 2438 }, seen.ToArray());
            Assert.AreEqual((32, 8192), (CountConsumptionSystem.kUpdatesPerDay, system.GetUpdateInterval()));
        }

        [Test]
        public void AnUpdateWaitsForWritersAndTheCallerDoesNot()
        {
            var system = new ConsumptionSystem();
            Burn(system, 3, gated: true);
            system.Advance(8191);
            system.Advance(1);
            Assert.IsFalse(system.producerHandle.IsCompleted);
            Gate.Release();
            Assert.AreEqual(new[] { 96 }, Rates(system));
            Assert.AreEqual(8192, Counter.TicksUntilUpdate);
        }

        [Test]
        public void SeveralUpdatesAtOnceCountEachAmountOnce()
        {
            var system = new ConsumptionSystem();
            Burn(system, 100);
            system.Advance((3 * 8192) + 10);
            // 100 in 24,586 ticks of the day's 262,144.
            Assert.AreEqual(new[] { 1066 }, Rates(system));
            Assert.AreEqual(8182, Counter.TicksUntilUpdate);
            Refused<ArgumentOutOfRangeException>(() => system.Advance(-1));
        }

        [TestCase(1000)]
        [TestCase(16_384)]
        [TestCase(32_768)]
        [TestCase(262_144)]
        public void SteadyUseFromJobsReadsItsRateWhateverTheStep(int step)
        {
            var system = new ConsumptionSystem();
            for (var turn = 0; turn < 12; turn++)
            {
                Burn(system, step);
                system.Advance(step);
            }
            Assert.AreEqual(new[] { 262_144 }, Rates(system));
        }

        [Test]
        public void ADirectAddDoesNotOvertakeThePendingUpdate()
        {
            var system = new ConsumptionSystem();
            Burn(system, 9600, gated: true);
            system.Advance(262_144);
            // The add blocks on the gated job, so another thread has to release that.
            using var opening = new Timer(_ => Gate.Release(), null, 50, Timeout.Infinite);
            Counter.Add("wood", 9600);
            Assert.AreEqual(new[] { 9600 }, Rates(system));
            system.Advance(262_144);
            Assert.AreEqual(new[] { 9600 }, Rates(system));
        }

        [Test]
        public void AnyTimeOfflineCanPass()
        {
            var system = new ConsumptionSystem();
            Burn(system, 100);
            system.Update();
            system.Advance(long.MaxValue);
            Assert.AreEqual(new[] { 0 }, Rates(system));
            Assert.AreEqual(1, Counter.TicksUntilUpdate);
        }

        [Test]
        public void ASaveBetweenUpdatesHoldsWhatJobsAdded()
        {
            var system = new ConsumptionSystem();
            Burn(system, 1);
            system.Update();
            Burn(system, 5);
            var save = World.Save();
            Contains(save, "\"accumulator\":5,\"smoothed\":32.0");

            Burn(system, 1000);
            system.Update();
            Burn(system, 1000);
            World.Load(save);
            Assert.AreEqual(new[] { 32 }, Rates(system));
            Assert.AreEqual(save, World.Save());
        }

        [Test]
        public void AShorterStreamLeavesNewerResourcesAtZero()
        {
            var (system, stream) = (new CountConsumptionSystem(), new Stream());
            Burn(system, 100);
            system.Update();
            Burn(system, 7);
            system.Serialize(stream);
            Assert.AreEqual(new[] { new[] { 7 }, new[] { 100 } }, stream.Arrays.ToArray());

            Counter.Add(Counter.Register("fish"), 9);
            system.Update();
            system.Deserialize(stream);
            Assert.AreEqual(new[] { 100, 0 }, Rates(system));
            Assert.AreEqual(7, Counter.GetState("wood").Accumulator);
        }

        [Test]
        public void AStreamThatDoesNotFitChangesNothing()
        {
            var (system, stream) = (new ConsumptionSystem(), new Stream());
            Burn(system, 4);
            stream.Arrays.Enqueue(new[] { 1, 2 });
            stream.Arrays.Enqueue(new[] { 3, 4 });
            Refused<ArgumentException>(() => system.Deserialize(stream), "2 values", "1 registered");
            system.Update();
            Assert.AreEqual(new[] { 128 }, Rates(system));
        }

        [Test]
        public void SetDefaultsZeroesWhatJobsAddedToo()
        {
            var system = new ConsumptionSystem();
            Burn(system, 4);
            system.Update();
            Burn(system, 4);
            system.SetDefaults();
            Assert.AreEqual(new[] { 0 }, Rates(system));
            Assert.AreEqual(new[] { 0 }, system.GetConsumptionAccumulator(out _).ToArray());
            Assert.AreEqual(0, Counter.GetState("wood").Accumulator);
        }

        [Test]
        public void ALaterResourceGrowsTheArraysAndLosesNothing()
        {
            var system = new ConsumptionSystem();
            Burn(system, 1);
            Counter.Register("fish");
            Burn(system, 2);
            OnAnotherThread(() => Counter.Register("salt"));
            system.Update();
            Assert.AreEqual(new[] { 96, 0, 0 }, Rates(system));
        }

        [Test]
        public void AnotherThreadIsToldToSaveASnapshot()
        {
            Burn(new ConsumptionSystem(), 5);
            OnAnotherThread(() => Refused<InvalidOperationException>(() => World.Save(), "Snapshot"));
            using var snapshot = World.Snapshot();
            OnAnotherThread(() => Contains(snapshot.Save(), "\"accumulator\":5"));
        }

        [Test]
        public void DisposingHandsOverAndMakesRoomForAnother()
        {
            var system = new Traced();
            Refused<InvalidOperationException>(() => _ = new ConsumptionSystem(), "already has");
            system.Update();
            Burn(system, 5);
            system.Dispose();
            system.Dispose();
            Assert.AreEqual(new[] { "create", "update", "stop", "destroy" }, system.Calls);
            Assert.AreEqual(5, Counter.GetState("wood").Accumulator);
            Assert.IsTrue(system.producerHandle.IsCompleted);
            Refused<ObjectDisposedException>(system.Update);
            Assert.AreEqual(new[] { 0 }, Rates(new ConsumptionSystem()));
        }

        [Test]
        public void AWorldMayEndUnderItsJobs()
        {
            var counter = new ConsumptionCounter();
            counter.Register("wood");
            using var system = new ConsumptionSystem(counter);
            Burn(system, 5, gated: true);
            system.Update();
            counter.Dispose();
            Gate.Release();
            Assert.AreEqual(new[] { 0 }, Rates(system));
        }

        [Test]
        public void ASystemWorksWithNoResources()
        {
            using var system = new ConsumptionSystem(new ConsumptionCounter());
            var stream = new Stream();
            system.Advance(8200);
            system.Serialize(stream);
            Assert.AreEqual(8184, system.Counter.TicksUntilUpdate);
            system.Deserialize(stream);
            Assert.IsEmpty(Rates(system));
        }

        internal static int[] Rates(ConsumptionSystem system)
        {
            var rates = system.GetConsumptions(out var deps);
            deps.Complete();
            return rates.ToArray();
        }

        internal static void Burn(ConsumptionSystem system, int amount, bool gated = false)
        {
            var accumulator = system.GetConsumptionAccumulator(out var deps);
            var job = new BurnJob { Accumulator = accumulator, Amount = amount, Gated = gated };
            system.AddConsumptionWriter(job.Schedule(deps));
        }

        private struct BurnJob : IJob
        {
            public NativeArray<int> Accumulator;
            public int Amount;
            public bool Gated;

            public void Execute()
            {
                if (Gated)
                    Gate.Wait();
                Accumulator[0] += Amount;
            }
        }

        private struct ReadJob : IJob
        {
            [ReadOnly]
            public NativeArray<int> Rates;
            public NativeArray<int> Seen;
            public int At;

            public void Execute() => Seen[At] = Rates[0];
        }

        private sealed class Stream : IWriter, IReader
        {
            public readonly Queue<int[]> Arrays = new();

            public void Write(NativeArray<int> values) => Arrays.Enqueue(values.ToArray());

            public NativeArray<int> Read(Allocator allocator) => new(Arrays.Dequeue(), allocator);
        }

        internal sealed class Traced : CountConsumptionSystem
        {
            public readonly List<string> Calls = new();

            protected override void OnCreate() => Trace("create", base.OnCreate);

            protected override void OnUpdate() => Trace("update", base.OnUpdate);

            protected override void OnStopRunning() => Trace("stop", base.OnStopRunning);

            protected override void OnDestroy() => Trace("destroy", base.OnDestroy);

            private void Trace(string call, Action inherited)
            {
                Calls.Add(call);
                inherited();
            }
        }
    }
}
