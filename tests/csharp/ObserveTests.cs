using System;
using System.Collections.Generic;
using System.Threading;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class ObserveTests : Fixture
    {
        [Test]
        public void AQuantityIsShownAfterWritesLoadsAndResets()
        {
            var shown = new List<long>();
            var observer = Ledger.Observe("player", "gold", shown.Add);
            Repeat(() => Ledger.Add("player", "gold", 5));
            var save = World.Save();
            Ledger.Transfer("player", "shop", "gold", 4);
            Ledger.Transfer("shop", "player", "gold", 1);
            World.Load(save);
            World.Load(save);
            World.Reset();
            observer.Dispose();
            Ledger.Add("player", "gold", 1);
            Assert.AreEqual(new long[] { 0, 5, 10, 15, 11, 12, 15, 0 }, shown);
        }

        [Test]
        public void ABaseWaitsForItsDefinition()
        {
            var shown = new List<float>();
            Attributes.ObserveBase("player", "luck", shown.Add);
            Attributes.Register(new AttributeDefinition("luck", 2));
            Repeat(() => Attributes.AddBase("player", "luck", 0.5f));
            Assert.AreEqual(new[] { 2, 2.5f, 3, 3.5f }, shown);
        }

        [Test]
        public void AnObserverThatADefinitionWakesCanReadItsFields()
        {
            var shown = new List<long>();
            Ledger.Observe("player", "sword", _ => shown.Add(Ledger.GetField("sword", "price").AsLong()));
            Attributes.ObserveBase("player", "luck", _ => shown.Add(Attributes.GetField("luck", "price").AsLong()));
            Ledger.Register(new QuantityDefinition("sword") { Fields = { ["price"] = 120 } });
            Attributes.Register(new AttributeDefinition("luck") { Fields = { ["price"] = 7 } });
            Assert.AreEqual(new long[] { 120, 7 }, shown);
        }

        [Test]
        public void AFlagIsShownInEachKind()
        {
            var shown = new List<FlagValue>();
            Flags.Observe("mood", shown.Add);
            var values = new FlagValue[] { "calm", "cross", 3, 0.5, true, default };
            Array.ForEach(values, value => Flags.Set("mood", value));
            Assert.AreEqual(default(FlagValue), shown[0]);
            Assert.AreEqual(values, shown.GetRange(1, shown.Count - 1));
        }

        [Test]
        public void TheFirstCallMayWriteWhatItObserves()
        {
            var shown = new List<long>();
            Ledger.Observe("player", "gold", value =>
            {
                shown.Add(value);
                if (value < 2)
                    Ledger.Add("player", "gold", 1);
            });
            Assert.AreEqual(new long[] { 0, 1, 2 }, shown);
        }

        [Test]
        public void TheFirstCallMayWaitForAThreadThatSubscribes()
        {
            var hasJoined = false;
            Ledger.Observe("player", "gold", _ =>
            {
                var other = new Thread(() => Flags.Subscribe(_ => { }).Dispose());
                other.Start();
                hasJoined = other.Join(TimeSpan.FromSeconds(30));
            });
            Assert.IsTrue(hasJoined);
        }

        [Test]
        public void NoFirstCallIsLostToTheThreadThatDelivers()
        {
            const int Observers = 2000;
            var (calls, isObserving) = (0, 1);
            World.BindThread();
            var observing = new Thread(() =>
            {
                Repeat(() => Ledger.Observe("player", "gold", _ => calls++), Observers);
                Volatile.Write(ref isObserving, 0);
            });
            observing.Start();
            while (Volatile.Read(ref isObserving) == 1)
                World.Dispatch();
            World.Dispatch();
            Assert.AreEqual(Observers, calls);
        }

        [Test]
        public void ARefusedObserverLeavesTheOthersWorking()
        {
            Assert.Throws<ArgumentException>(() => Ledger.Observe(null, "gold", _ => { }));
            Assert.Throws<ArgumentException>(() => Flags.Observe(null, _ => { }));
            Assert.Throws<ArgumentNullException>(() => Attributes.ObserveBase("player", "speed", null));
            var shown = new List<long>();
            Ledger.Observe("player", "gold", shown.Add);
            Ledger.Add("player", "gold", 1);
            Assert.AreEqual(new long[] { 0, 1 }, shown);
        }

        [Test]
        public void AGamesOwnLedgerIsObservedThroughItsEvent()
        {
            IQuantityLedger own = new OwnLedger(Ledger);
            var shown = new List<long>();
            using (own.Observe("player", "gold", shown.Add))
            {
                own.Add("player", "gold", 4);
                own.Add("shop", "gold", 9);
            }
            own.Add("player", "gold", 1);
            Assert.AreEqual(new long[] { 0, 4 }, shown);
        }
    }
}
