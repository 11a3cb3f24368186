using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using StandIn;
using Unity.Jobs;
using UnityEngine;
using UnityEngine.LowLevel;

namespace Tally.Tests
{
    internal sealed class SessionTests : Playing
    {
        [Test]
        public void OneCallSavesAndLoadsEveryComponentsState()
        {
            BuildScene().SetBase("speed", 4);
            ServiceRegistry.Get<IQuantityLedger>().Add("hero", "gold", 9);
            ServiceRegistry.Get<IWorldFlagService>().SetBool("met", true);
            var accumulator = ServiceRegistry.Get<ConsumptionSystem>().GetConsumptionAccumulator(out _);
            accumulator[0] = 2;
            var (save, sections) = (World.Save(), Saves.CaptureAll());

            foreach (var load in new Action[] { () => World.Load(save), () => Saves.RestoreAll(sections) })
            {
                PlayAgain();
                var hero = BuildScene();
                load();
                Assert.AreEqual(4, hero.GetBase("speed"));
                Assert.AreEqual(9, World.Ledger.Get("hero", "gold"));
                Assert.IsTrue(World.Flags.GetBool("met"));
                Assert.AreEqual(2, World.Consumption.GetState("wood").Accumulator);
            }
        }

        [Test]
        public void LeavingPlayModeEndsEveryWorldServiceAndLoopStep()
        {
            var (first, own, steps) = (World, new QuantityLedger(), LoopSteps());
            var heard = 0;
            first.Flags.SetInt("day", 3);
            first.Flags.Changed += _ => heard++;
            PlayAgain(() =>
            {
                Assert.IsTrue(first.IsDisposed && own.World.IsDisposed);
                Assert.IsFalse(ServiceRegistry.TryResolve<IWorldFlagService>(out _));
                Assert.AreEqual(steps - 1, LoopSteps());
                Refused<InvalidOperationException>(() => _ = DefaultWorld.Current, "play mode");
            });
            Assert.IsFalse(World.Flags.Has("day"));
            World.Flags.SetInt("day", 1);
            Assert.AreEqual((0, steps), (heard, LoopSteps()));
        }

        [Test]
        public void APlayerThatStartsAgainWithItsStaticsGetsANewWorld()
        {
            var first = World;
            Engine.Play(Package);
            Assert.IsTrue(first.IsDisposed);
            Assert.AreSame(World, ServiceRegistry.Get<World>());
        }

        [Test]
        public void QuittingTheEditorEndsTheWorld()
        {
            BuildScene();
            var world = World;
            EditorHost.Quit();
            Assert.IsTrue(world.IsDisposed);
        }

        [Test]
        public void JobsAreHeardOnTheMainThreadBeforeTheNextUpdate()
        {
            PlaceLedger(Quantity("gold"));
            var threads = new List<int>();
            World.Ledger.Changed += (_, _, _, _) => threads.Add(Environment.CurrentManagedThreadId);
            var (mine, gold) = (World.GetEntityKey("mine"), World.Ledger.GetKey("gold"));
            var job = new MineJob { Writer = World.CreateJobWriter(), Who = mine, Gold = gold };
            Enumerable.Range(0, 4).Select(_ => job.Schedule()).Aggregate(JobHandle.CombineDependencies).Complete();
            OnAnotherThread(() => World.Ledger.Add("mine", "gold", 1));
            Assert.AreEqual((4001L, 0), (World.Ledger.Get("mine", "gold"), threads.Count));

            var heardByUpdate = 0;
            Place<Updater>().Run = () => heardByUpdate = threads.Count;
            Engine.Frame();
            Assert.AreEqual(4001, heardByUpdate);
            Assert.AreEqual(new[] { Environment.CurrentManagedThreadId }, threads.Distinct().ToArray());
        }

        [Test]
        public void AHandlersExceptionReachesTheConsole()
        {
            World.Flags.Changed += _ => throw new InvalidOperationException("no such quest");
            World.Flags.SetBool("met", true);
            Logged("no such quest");
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AnExceptionsMessageIsNotMarkupInTheConsole(bool wrapped)
        {
            var thrown = new InvalidOperationException("<color=red>Bob");
            World.Flags.Changed += _ => throw (wrapped ? new InvalidOperationException("failed", thrown) : thrown);
            World.Flags.SetBool("met", true);
            StringAssert.DoesNotContain("<color", Engine.Problems.Single());
            Logged("InvalidOperationException: <\u200Bcolor=red>Bob",
                nameof(AnExceptionsMessageIsNotMarkupInTheConsole));
        }

        [Test]
        public void TheGamesOwnServicesOutlastAScene()
        {
            using var flags = new WorldFlagService();
            PlayAgain(() => ServiceRegistry.Register<IWorldFlagService>(flags));
            using var counter = new ConsumptionCounter();
            using var system = new ConsumptionSystem(counter);
            var ledger = new OwnLedger(World.Ledger);
            ServiceRegistry.Register<IQuantityLedger>(ledger);
            ServiceRegistry.Register(system);
            BuildScene();
            Assert.AreSame(ledger, ServiceRegistry.Get<IQuantityLedger>());
            Assert.AreSame(flags, ServiceRegistry.Get<IWorldFlagService>());
            Assert.AreSame(system, ServiceRegistry.Get<ConsumptionSystem>());
        }

        [Test]
        public void ABadDefinitionsFileIsNamedAndStopsNoOther()
        {
            var typo = new TextAsset("{\"quantites\": []}") { name = "Typo" };
            var files = new TextAsset[] { typo, null, new("{\"quantities\": [{\"id\": \"gold\"}]}") };
            PlayAgain(() =>
                Engine.Assets["GameplayKitConfig"] = Asset<GameplayKitConfig>(new { definitionFiles = files }));
            Logged("'Typo'", "quantites");
            Assert.AreEqual(5, ServiceRegistry.Get<IQuantityLedger>().Add("hero", "gold", 5));
        }

        [Test]
        public void TheGamesOwnRegistryGetsTheSectionsWheneverItArrives()
        {
            SaveOwnershipRegistry early = new(), late = new();
            PlayAgain(() => ServiceRegistry.Register<ISaveOwnershipRegistry>(early));
            BuildScene();
            var all = new[]
            {
                "com.zoa.quantities", "gameplaykit.flags", "tally.attributes", "tally.consumption", "tally.effects",
            };
            Assert.AreEqual(all, early.CaptureAll().Keys.ToArray());

            ServiceRegistry.Register<ISaveOwnershipRegistry>(late);
            Assert.AreEqual(all, late.CaptureAll().Keys.ToArray());
            Assert.IsTrue(all.All(late.IsRegistered) && !all.Any(early.IsRegistered));
        }

        private static AttributeContainer BuildScene()
        {
            Place<ConsumptionComponent>(new { resources = new[] { "wood" } });
            return PlaceLedgerAndHero();
        }

        private static int LoopSteps() =>
            PlayerLoop.GetCurrentPlayerLoop().subSystemList.Sum(phase => phase.subSystemList?.Length ?? 0);

        private struct MineJob : IJob
        {
            public JobWriter Writer;
            public EntityKey Who;
            public QuantityKey Gold;

            public void Execute()
            {
                for (var i = 0; i < 1000; i++)
                    Writer.Add(Who, Gold, 1);
            }
        }

        private sealed class Updater : MonoBehaviour
        {
            public Action Run;

            private void Update() => Run();
        }
    }
}
