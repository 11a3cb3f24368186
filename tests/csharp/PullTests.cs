using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>Handlers and providers that C# calls by itself keep the library's rules.</summary>
    internal sealed class PullTests : Fixture
    {
        private readonly List<string> _heard = new();
        private Action _onPayment = () => { };

        [Test]
        public void AHandlersWriteComesAfterBothSidesOfATransfer()
        {
            Listen();
            Pay(() => Ledger.Add("r", "gold", 1));
            CollectionAssert.AreEqual(new[] { "p 8", "q 2", "r 1" }, _heard);
        }

        [Test]
        public void AnotherThreadsWriteComesAfterBothSidesOfATransfer()
        {
            Listen();
            Pay(() => OnAnotherThread(() => Ledger.Add("r", "gold", 1)));
            CollectionAssert.AreEqual(new[] { "p 8", "q 2", "r 1" }, _heard);
        }

        [Test]
        public void ASaveWithinThePayersCallLosesNoCallAndRepeatsNone()
        {
            Listen();
            Pay(() => World.Save());
            Ledger.Add("r", "gold", 1);
            CollectionAssert.AreEqual(new[] { "p 8", "q 2", "r 1" }, _heard);
        }

        [TestCase("unsubscribe")]
        [TestCase("reset")]
        [TestCase("dispose")]
        public void ThePayeeIsNotHeardOfAfterAHandlerEndsThat(string how)
        {
            var subscription = Listen();
            Pay(how switch { "unsubscribe" => subscription.Dispose, "reset" => World.Reset, _ => World.Dispose });
            CollectionAssert.AreEqual(new[] { "p 8" }, _heard);
        }

        // The library promises up to eight calls, and queues more.
        [TestCase(2, 0)]
        [TestCase(8, -1)]
        [TestCase(8, 1)]
        [TestCase(8, 7)]
        [TestCase(9, 1)]
        public void EachHandlerHearsAWriteBeforeAnyHearsTheAnswerToIt(int handlers, int answerer)
        {
            WarmUp();
            for (var i = 0; i < handlers; i++)
            {
                var own = i;
                Ledger.Subscribe(change =>
                {
                    _heard.Add($"{own}: {change.NewValue}");
                    if (own == answerer && change.NewValue == 1)
                        Ledger.Add("p", "gold", 1);
                });
            }
            Ledger.Add("p", "gold", 1);
            var expected = Enumerable.Range(1, answerer < 0 ? 1 : 2)
                .SelectMany(value => Enumerable.Range(0, handlers).Select(own => $"{own}: {value}"));
            CollectionAssert.AreEqual(expected.ToArray(), _heard);
        }

        [Test]
        public void AnObserverIsNotToldOfAValueThatAnEarlierHandlerPutsBack()
        {
            WarmUp();
            Ledger.SubscribeThreshold("gold", 100, change => Ledger.Set("p", "gold", 5));
            Ledger.Observe("p", "gold", value => _heard.Add($"{value}"));
            foreach (var value in new[] { 5, 200, 7, 5 })
                Ledger.Set("p", "gold", value);
            CollectionAssert.AreEqual(new[] { "0", "5", "7", "5" }, _heard);
        }

        [Test]
        public void ATransferIsOneBatch()
        {
            Ledger.SubscribeBatch(changes => _heard.Add($"{changes.Length}"));
            Repeat(() => Ledger.Add("p", "gold", 1));
            Repeat(() => Ledger.Transfer("p", "q", "gold", 1));
            CollectionAssert.AreEqual("111222", string.Concat(_heard));
        }

        [Test]
        public void OneHandlerHearsEveryThreadsTransfersOnceAndInOrder()
        {
            Ledger.Set("p", "gold", 1_000_000);
            var (balances, calls, faults) = (new Dictionary<string, long> { ["p"] = 1_000_000, ["q"] = 0 }, 0, 0);
            Ledger.Changed += (entity, _, before, after) =>
            {
                faults += entity == (calls++ % 2 == 0 ? "p" : "q") && balances[entity] == before ? 0 : 1;
                balances[entity] = after;
                if (calls % 9001 == 0)
                    GC.Collect();
            };
            OnThreads(4, _ => Repeat(() => Ledger.Transfer("p", "q", "gold", 1), 10_000));
            Assert.AreEqual((80_000, 0), (calls, faults));
        }

        [Test]
        public void EveryChangeOfProvidersParentsOrCombinersOutdatesAPlan()
        {
            IDisposable Give(string entity, float value) =>
                Attributes.AddProvider(entity, new Provider(new AttributeModifier(value)));
            IDisposable gear = null;
            Attributes.SetCombiner(ModifierCombiners.Additive);
            using var unlinked = World.Snapshot();
            var changes = new (Action Change, float Expected)[]
            {
                (() => gear = Give("p", 1), 2), (() => Give("party", 10), 2),
                (() => Attributes.SetParent("p", "party"), 12),
                (() => Give("party", 100), 112), (() => Give("guild", 1000), 112),
                (() => Attributes.SetParent("party", "guild"), 1112), (() => gear.Dispose(), 1111),
                (() => Attributes.SetCombiner("guild", new Combiner((_, all) => all.Count)), 3),
                (() => World.RemoveEntity("guild"), 111), (() => World.Rollback(unlinked), 1), (() => Give("p", 5), 6),
                (() => Attributes.SetCombiner(new Combiner((start, _) => start * 50)), 50),
                (() => Attributes.Register(new AttributeDefinition("speed", 1, max: 20)), 20),
                (() => World.RemoveEntity("p"), 1),
            };
            var p = World.GetEntityKey("p");
            foreach (var (change, expected) in changes)
            {
                Repeat(() => Attributes.GetEffective(p, "speed"));
                change();
                Assert.AreEqual(expected, Attributes.GetEffective("p", "speed"));
            }
            Assert.Throws<ArgumentException>(() => Attributes.GetEffective(p, "speed"));
        }

        /// <summary>Writes gold often enough for C# to take its fastest path, and leaves it at zero.</summary>
        private void WarmUp()
        {
            Ledger.Register(new QuantityDefinition("gold"));
            for (var gold = -39; gold <= 0; gold++)
                Ledger.Set("p", "gold", gold);
        }

        private IDisposable Listen()
        {
            var subscription = Ledger.Subscribe(change =>
            {
                _heard.Add($"{change.EntityId} {change.NewValue}");
                if (change.Cause == ChangeCause.Transfer && change.EntityId == "p")
                    _onPayment();
            });
            Ledger.Set("p", "gold", 10);
            Ledger.Transfer("p", "q", "gold", 1);
            _heard.Clear();
            return subscription;
        }

        private void Pay(Action onPayment)
        {
            _onPayment = onPayment;
            Assert.IsTrue(Ledger.Transfer("p", "q", "gold", 1));
        }
    }
}
