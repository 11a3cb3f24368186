using System;
using System.Linq;
using System.Threading;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class LifetimeTests : Fixture
    {
        [Test]
        public void ADisposedWorldThrowsButLetsHandlersLeave()
        {
            static void Handler(FlagChange change) => Assert.Fail();
            Flags.Changed += Handler;
            var (subscription, p, gold) = (Ledger.Subscribe(_ => { }), World.GetEntityKey("p"), Ledger.GetKey("gold"));
            World.Dispose();
            World.Dispose();
            var calls = new TestDelegate[]
            {
                () => Ledger.Get("p", "gold"), () => Ledger.Add(p, gold, 1), () => Ledger.TryGet("p", "gold", out _),
                () => Ledger.IsRegistered("gold"), () => Flags.GetBool("x"), () => Flags.Changed += Handler,
                Consumption.Update, () => Attributes.GetEffective("p", "speed"), () => World.Save(),
                () => World.TryApply(new Transaction()), () => World.Snapshot(),
            };
            foreach (var call in calls)
                Assert.Throws<ObjectDisposedException>(call);
            Flags.Changed -= Handler;
            subscription.Dispose();
            Assert.IsTrue(World.IsDisposed);
        }

        [Test]
        public void AStoreDisposesOnlyAWorldThatItOwns()
        {
            var own = new QuantityLedger();
            own.Dispose();
            Ledger.Dispose();
            Assert.AreEqual((true, false), (own.World.IsDisposed, World.IsDisposed));
        }

        [Test]
        public void ASnapshotOutlivesItsWorldUntilItIsDisposed()
        {
            var (snapshot, save) = (World.Snapshot(), World.Save());
            World.Dispose();
            Assert.AreEqual(save, snapshot.Save());
            snapshot.Dispose();
            snapshot.Dispose();
            Assert.Throws<ObjectDisposedException>(() => snapshot.Save());
        }

        [Test]
        public void AForgottenWorldIsDestroyedEvenIfItsCallbacksReferToIt()
        {
            var (writer, wood) = (default(JobWriter), default(ResourceKey));
            var forgotten = Forget(() =>
            {
                var world = NewWorld();
                world.Ledger.Changed += (_, _, _, _) => world.Reset();
                world.Attributes.AddProvider("p", new Provider((_, _, _) => world.Reset()));
                world.Attributes.SetCombiner(new Combiner((_, _) => world.StateHash()));
                (writer, wood) = (world.CreateJobWriter(), world.Consumption.GetKey("wood"));
                Assert.IsTrue(writer.Consume(wood, 1));
                return world;
            });
            Collect();
            Assert.IsFalse(forgotten.IsAlive || writer.Consume(wood, 1));
        }

        [Test]
        public void CallbacksThatNobodyHoldsSurviveCollections()
        {
            var heard = 0;
            OnAnotherThread(() =>
            {
                Ledger.Subscribe(_ => heard++);
                Attributes.AddProvider("p", new Provider((_, _, modifiers) =>
                {
                    Collect();
                    modifiers.Add(new AttributeModifier(2));
                }));
                Attributes.SetCombiner(new Combiner((start, modifiers) => start + modifiers[0].value));
            });
            Collect();
            Ledger.Add("p", "gold", 1);
            Assert.AreEqual((1, 3f), (heard, Attributes.GetEffective("p", "speed")));
        }

        [Test]
        public void AWorldLivesThroughItsLastCall()
        {
            var heard = 0;
            OnAnotherThread(() =>
            {
                var ledger = NewWorld().Ledger;
                ledger.Subscribe(_ => Collect());
                ledger.Subscribe(_ => heard++);
                ledger.Add("p", "gold", 1);
            });
            Assert.AreEqual(1, heard);
        }

        [Test]
        public void CallbacksThatEndedAreLetGo()
        {
            var ended = new Action<Provider>[]
            {
                provider => Attributes.AddProvider("p", provider).Dispose(),
                provider => Ledger.Subscribe(_ => GC.KeepAlive(provider)).Dispose(),
                provider => Assert.Catch(() => Ledger.Subscribe(_ => GC.KeepAlive(provider), "glod")),
                provider =>
                {
                    Attributes.AddProvider("q", provider);
                    World.RemoveEntity("q");
                },
            }.Select(use => Forget(() =>
            {
                var provider = new Provider(default(AttributeModifier));
                use(provider);
                return provider;
            })).ToList();
            Collect();
            CollectionAssert.AreEqual(new bool[4], ended.Select(weak => weak.IsAlive));
        }

        [Test]
        public void AHandlerMayDisposeItsWorld()
        {
            Ledger.Subscribe(_ => World.Dispose());
            Ledger.Subscribe(_ => Assert.Fail());
            Assert.AreEqual(1, Ledger.Add("p", "gold", 1));
            Assert.IsTrue(World.IsDisposed);
        }

        [Test]
        public void ShuttingDownEndsEveryWorldAndWaitsForRunningHandlers()
        {
            using var own = new WorldFlagStore();
            ShutDownDuring(linger =>
            {
                Ledger.Subscribe(_ => linger());
                Ledger.Add("p", "gold", 1);
            });
            Assert.IsTrue(own.World.IsDisposed);
            Assert.Throws<ObjectDisposedException>(() => own.SetBool("x", true));

            using var next = NewWorld();
            Assert.AreEqual(1, next.Ledger.Add("p", "gold", 1));
        }

        [Test]
        public void AHandlerCannotShutDownBecauseItWouldWaitForItself()
        {
            Ledger.Subscribe(_ => World.ShutDownAll());
            Ledger.Add("p", "gold", 1);
            StringAssert.Contains("callback", TakeErrors().Single().Message);
            Assert.IsFalse(World.IsDisposed);
            World.ShutDownAll();
            Assert.Throws<ObjectDisposedException>(World.Reset);
        }

        [Test]
        public void ShuttingDownWaitsForAProviderAndIsRefusedWithinOne() => ShutDownDuring(linger =>
        {
            Attributes.AddProvider("p", new Provider((_, _, _) =>
            {
                Assert.Throws<InvalidOperationException>(World.ShutDownAll);
                linger();
            }));
            Attributes.GetEffective("p", "speed");
        });

        /// <summary>Shuts down while the work, on another thread, is within the action that it is given.</summary>
        private void ShutDownDuring(Action<Action> work)
        {
            using var entered = new ManualResetEventSlim();
            var finished = false;
            var worker = new Thread(() => work(() =>
            {
                entered.Set();
                SpinWait.SpinUntil(() => World.IsDisposed);
                // Gives a shutdown that does not wait the time to return first.
                Thread.Sleep(50);
                finished = true;
            }));
            worker.Start();
            entered.Wait();
            World.ShutDownAll();
            Assert.IsTrue(finished, "the shutdown did not wait");
            worker.Join();
        }
    }
}
