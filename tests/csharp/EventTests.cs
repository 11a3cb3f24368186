using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class EventTests : Fixture
    {
        private readonly List<string> _heard = new();

        [Test]
        public void ChangedCarriesBothEndsAndTheRegisteredSpelling()
        {
            Ledger.Changed += Record;
            Ledger.Add("p", "GOLD", 5);
            Ledger.Add("p", "gold", 0);
            Ledger.Register(new QuantityDefinition("GoLd"));
            Ledger.Set("p", "gold", 6);
            World.Define(@"{""quantities"": [{""id"": ""gOLD""}]}");
            Ledger.Set("p", "gold", 7);
            Ledger.Changed -= Record;
            Ledger.Set("p", "gold", 8);
            Heard("p Gold 0>5", "p GoLd 5>6", "p gOLD 6>7");
        }

        [Test]
        public void AThresholdGoesWithAPrefixOrABatch()
        {
            var crossed = new List<string>();
            World.Define("quantities.csv", "id\nrep.guild\nrep.crown\n");
            Ledger.SubscribeThresholdUnder("rep", 10, change => crossed.Add(change.Id));
            Ledger.SubscribeBatch(changes => crossed.Add($"{changes.Length} at once"), threshold: 10);
            World.Apply(new Transaction().Add("p", "rep.guild", 10).Add("p", "rep.crown", 9).Add("p", "gold", 10));
            CollectionAssert.AreEqual(new[] { "rep.guild", "2 at once" }, crossed);
        }

        [Test]
        public void AnEntityThatTakesARemovedOnesPlaceHasItsOwnName()
        {
            Ledger.Changed += Record;
            Ledger.Set("first", "gold", 1);
            World.RemoveEntity("first");
            Ledger.Set("second", "gold", 2);
            Heard("first Gold 0>1", "first Gold 1>0", "second Gold 0>2");
        }

        [Test]
        public void EachWorldsHandlersGetItsOwnChangesWhenOneWritesToTheOther()
        {
            using var other = NewWorld();
            other.Ledger.Changed += (entity, id, before, after) => Record($"other.{entity}", id, before, after);
            Ledger.Changed += (entity, id, _, after) =>
            {
                other.Ledger.SetMany(new[] { other.GetEntityKey(entity) }, new[] { other.Ledger.GetKey(id) }, new[] { after });
                other.Ledger.Add(entity, id, 10);
            };
            Ledger.Changed += Record;
            Ledger.Add("p", "gold", 1);
            Ledger.Add("p", "gold", 1);
            Heard(
                "other.p Gold 0>1", "other.p Gold 1>11", "p Gold 0>1", "other.p Gold 11>2", "other.p Gold 2>12", "p Gold 1>2");
        }

        [Test]
        public void HandlersAddAndRemoveAsInAnyEvent()
        {
            Action<string, QuantityId, long, long> twice = Record;
            twice += Record;
            Ledger.Changed += twice;
            Ledger.Changed += null;
            Ledger.Changed -= (_, _, _, _) => { };
            Ledger.Set("p", "gold", 1);
            Ledger.Changed -= Record;
            Ledger.Set("p", "gold", 2);
            Heard("p Gold 0>1", "p Gold 0>1", "p Gold 1>2");
        }

        [Test]
        public void AHandlersWriteWaitsItsTurn()
        {
            Ledger.Changed += (entity, id, _, _) => Ledger.Set(entity, id, 2);
            Ledger.Changed += Record;
            Ledger.Set("p", "gold", 1);
            Heard("p Gold 0>1", "p Gold 1>2");
        }

        [Test]
        public void AHandlerRemovedDuringADeliveryHearsNoMore()
        {
            Ledger.Changed += (_, _, _, _) => Ledger.Changed -= Record;
            Ledger.Changed += Record;
            Ledger.Set("p", "gold", 1);
            Heard();
        }

        [Test]
        public void AnExceptionIsLoggedAndStopsNothing()
        {
            var failure = new TimeoutException();
            Ledger.Changed += (_, _, _, _) => throw failure;
            Ledger.Changed += Record;
            Assert.AreEqual(1, Ledger.Set("p", "gold", 1));
            Heard("p Gold 0>1");
            CollectionAssert.AreEqual(new[] { failure }, TakeErrors());
        }

        [Test]
        public void AnEndlessCascadeIsRefused()
        {
            Ledger.Changed += (entity, id, _, _) => Ledger.Add(entity, id, 1);
            Ledger.Add("p", "gold", 1);
            Assert.AreEqual(TallyError.Limit, ((TallyException)TakeErrors().Single()).Error);
        }

        [Test]
        public void ABatchSubscriberTakesATransactionInOneCall()
        {
            Ledger.SubscribeBatch(all => _heard.Add(string.Join("+", all.ToArray().Select(change => change.NewValue))));
            Flags.SubscribeBatch(all => _heard.Add(string.Join("+", all.ToArray().Select(change => change.Key))));
            Attributes.SubscribeBatch(all => _heard.Add(string.Join("+", all.ToArray().Select(change => change.EntityId))));
            World.Apply(new Transaction().Set("p", "gold", 1).SetFlag("a", true).SetBase("p", "speed", 2)
                .Set("q", "gold", 2).SetFlag("b", true).SetBase("q", "speed", 2));
            Ledger.Set("p", "gold", 3);
            Heard("1+2", "a+b", "p+q", "3");
        }

        [Test]
        public void FiltersTakeKeys()
        {
            Ledger.Subscribe(change => _heard.Add(change.EntityId), Ledger.GetKey("gold"), entity: World.GetEntityKey("q"));
            Ledger.Set("p", "gold", 1);
            Ledger.Set("q", "karma", 1);
            Ledger.Set("q", "gold", 1);
            Heard("q");
        }

        [Test]
        public void AFilterThatMakesNoSenseIsRefused()
        {
            Refused<ArgumentException>(() => Ledger.Subscribe(_ => { }, "gold", "rep"), "prefix");
            Refused<ArgumentException>(() => Ledger.Subscribe(_ => { }, prefix: ""), "prefix");
            Refused<ArgumentException>(() => Ledger.Subscribe(_ => { }, entity: ""), "empty");
            Refused<ArgumentException>(() => Ledger.Subscribe(_ => { }, default(QuantityId)));
            Refused<ArgumentNullException>(() => Ledger.Subscribe(null));
        }

        [Test]
        public void ReloadedSaysWhatWasReplacedAndWhy()
        {
            void Note(Reload reload) => _heard.Add($"{reload.Store} {reload.Cause}");
            using var snapshot = World.Snapshot();
            World.Reloaded += Note;
            World.Load(World.Save());
            World.Rollback(snapshot);
            Flags.Clear();
            World.Reloaded -= Note;
            World.Reset();
            Heard("World Load", "World Rollback", "Flags Reset");
        }

        private void Record(string entity, QuantityId id, long before, long after) =>
            _heard.Add($"{entity} {id} {before}>{after}");

        private void Heard(params string[] expected) => CollectionAssert.AreEqual(expected, _heard);
    }
}
