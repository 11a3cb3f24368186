using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class ThreadTests : Fixture
    {
        [Test]
        public void EightWritersAreHeardInOneOrder()
        {
            var heard = new List<long>();
            Ledger.Changed += (_, _, _, after) => heard.Add(after);
            OnThreads(8, thread =>
            {
                for (var i = 0; i < 2000; i++)
                {
                    using (Ledger.Subscribe(_ => { }))
                        Ledger.Add("p", "gold", 1);
                    if (thread == 0 && i % 200 == 0)
                        GC.Collect();
                }
            });
            Assert.IsTrue(heard.SequenceEqual(Enumerable.Range(1, 16_000).Select(count => (long)count)));
        }

        [Test]
        public void DisposingUnderWritersGivesOnlyObjectDisposed()
        {
            var writes = 0;
            Ledger.Subscribe(_ => Interlocked.Increment(ref writes));
            OnThreads(8, thread => Assert.Throws<ObjectDisposedException>(() =>
            {
                while (true)
                {
                    using (Attributes.AddProvider("p", new Provider((_, _, _) => { })))
                        Ledger.Add($"e{thread}", "gold", (long)Attributes.GetEffective("p", "speed"));
                    if (thread == 0 && Volatile.Read(ref writes) > 2000)
                        World.Dispose();
                }
            }));
        }

        [Test]
        public void ABoundWorldIsHeardOnlyOnItsThread()
        {
            var threads = new List<Thread>();
            Ledger.Subscribe(_ => threads.Add(Thread.CurrentThread));
            World.BindThread();
            OnThreads(2, _ => Ledger.Add("p", "gold", 1));
            Assert.IsEmpty(threads);
            World.Dispatch();
            CollectionAssert.AreEqual(new[] { Thread.CurrentThread, Thread.CurrentThread }, threads);
            World.UnbindThread();
            OnAnotherThread(() => Ledger.Add("p", "gold", 1));
            Assert.AreNotSame(Thread.CurrentThread, threads[2]);
        }

        [Test]
        public void AJobWriterOnlyQueuesEvenOnTheBoundThread()
        {
            var (writer, heard) = (World.CreateJobWriter(), new List<object>());
            var (p, gold, flag) = (World.GetEntityKey("p"), Ledger.GetKey("gold"), Flags.GetKey("x"));
            Ledger.Subscribe(change => heard.Add(change.NewValue));
            Flags.Subscribe(change => heard.Add(change.NewValue));
            World.BindThread();
            Assert.IsTrue(writer.Set(p, gold, 5) && writer.Add(p, gold, 2) && writer.TrySpend(p, gold, 3));
            Assert.IsTrue(writer.SetBool(flag, true) && writer.SetLong(flag, 2) && writer.SetDouble(flag, 0.5));
            Assert.IsFalse(writer.TrySpend(p, gold, 5) || writer.Add(default, gold, 1) || writer.SetDouble(flag, double.NaN));
            Assert.IsTrue(writer.TryGet(p, gold, out var left) && left == 4);
            Assert.IsEmpty(heard);
            World.Dispatch();
            CollectionAssert.AreEqual(new object[] { 5, 7, 4, true, 2, 0.5f }, heard);
        }

        [Test]
        public void EveryUnitIsCountedOnceWhileUpdatesRun()
        {
            // With these settings each update's rate is the amount that it took.
            Consumption.Settings = new ConsumptionSettings(SmoothingRule.Accurate, 1, 1, 1);
            var (running, counted) = (4, 0L);
            OnThreads(5, thread =>
            {
                if (thread > 0)
                {
                    for (var i = 0; i < 20_000; i++)
                        Consumption.Add(thread % 2 == 0 ? new[] { 1 } : new[] { 2 });
                    Interlocked.Decrement(ref running);
                    return;
                }
                for (var last = false; !last; counted += Consumption.Get("wood"))
                {
                    last = Volatile.Read(ref running) == 0;
                    Consumption.Update();
                }
            });
            Assert.AreEqual(120_000, counted);
        }

        [Test]
        public void EffectiveReadsOnManyThreadsKeepTheirModifiersApart()
        {
            Attributes.SetCombiner(ModifierCombiners.Additive);
            OnThreads(8, thread =>
            {
                var name = $"e{thread}";
                Attributes.AddProvider(name, new Provider((entity, _, all) => all.Add(new AttributeModifier(thread, source: entity))));
                for (var i = 0; i < 2000; i++)
                {
                    var how = Attributes.Explain(name, "speed");
                    Assert.IsTrue(how.Value == 1 + thread && how.Modifiers.Single().source == name);
                }
            });
        }
    }
}
