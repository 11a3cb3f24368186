using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>The fixture's world is the server.</summary>
    internal sealed class ReplicationTests : Fixture, IDisposable
    {
        private static readonly string[] Names = { "a", "b", "c", "d" };

        private readonly World _client = NewWorld();
        private readonly Feed _feed;
        private readonly Replica _replica;

        public ReplicationTests() => (_feed, _replica) = (World.CreateFeed(), _client.CreateReplica());

        public new void Dispose()
        {
            _client.Dispose();
            _feed.Dispose();
            _replica.Dispose();
            base.Dispose();
        }

        [Test]
        public void HandlersObserversAndOwnersHearAMessage()
        {
            var heard = new List<string>();
            _client.Ledger.Subscribe(change => heard.Add($"{change.EntityId} {change.NewValue} {change.Cause}"));
            _client.Flags.Observe("town", town => heard.Add($"town {town}"));
            _client.Sections.Own("map", () => "the client's", payload => heard.Add($"map {payload.Text}"));
            Ledger.Set("p", "gold", 5);
            Flags.SetString("town", "Köln");
            World.Sections.Set("map", "fog");
            Sync();
            CollectionAssert.AreEquivalent(new[] { "town ", "map fog", "p 5 Replicate", "town Köln" }, heard);
            Assert.AreEqual(World.StateHash(), _client.StateHash());
            Assert.IsNull(_feed.Next());
        }

        [Test]
        public void DefinitionsInCodeAgreeWithTheSameInAFile()
        {
            World.Define(@"{""quantities"": [{""id"": ""ore"", ""min"": 0}],
                ""attributes"": [{""id"": ""crit"", ""default"": 0.1, ""max"": 0.7}]}");
            _client.Attributes.Register(new("crit", 0.1f, max: 0.7f));
            Attributes.SetBase("p", "crit", 0.2f);
            _client.Ledger.Register(new QuantityDefinition("ore", min: 0));
            Ledger.Set("p", "ore", 5);
            Sync();
            Assert.AreEqual(5, _client.Ledger.Get("p", "ore"));
        }

        [Test]
        public void RememberedReadsAreNeverStale()
        {
            foreach (var world in new[] { World, _client })
            {
                world.Attributes.SetCombiner(ModifierCombiners.Additive);
                world.Effects.Register(
                    new EffectDefinition("haste", 3, maxStacks: 3) { Modifiers = { new("speed", 2) } });
                world.Flags.Declare(new FlagDefinition("d", 7));
            }
            // A handler runs within Apply, and must read the whole message.
            _client.Ledger.Changed += (_, _, _, _) => Assert.AreEqual(Reads(World), Reads(_client));
            var (random, save) = (new Random(20), World.Save());
            using var snapshot = World.Snapshot();
            for (var round = 0; round < 1500; round++)
            {
                var (name, number) = (Names[random.Next(Names.Length)], random.Next(4));
                var steps = new Action[]
                {
                    () => Ledger.Set(name, "gold", number),
                    () => Ledger.Add(name, "karma", number),
                    () => Attributes.SetBase(name, "speed", number),
                    () => Attributes.ResetBase(name, "speed"),
                    () => Flags.SetInt(name, number),
                    () => Flags.SetString("a", name),
                    () => Flags.Unset(name),
                    () => World.Effects.Apply(name, "haste"),
                    () => World.Advance(number, 1),
                    () => Consumption.Add("wood", number),
                    () => World.RemoveEntity(name),
                    () => save = World.Save(),
                    () => World.Load(save),
                    number == 0 ? World.Reset : (Action)(() => World.Rollback(snapshot)),
                };
                steps[random.Next(steps.Length)]();
                if (random.Next(3) == 0)
                    continue;
                Sync();
                // The later reads come from memory.
                Repeat(() => Assert.AreEqual(Reads(World), Reads(_client), $"round {round}"));
            }
        }

        [Test]
        public void AnotherThreadsApplyOutdatesReadsBeforeItReturns()
        {
            var applied = 0L;
            OnThreads(2, thread =>
            {
                for (var gold = 1; thread == 0 && gold <= 2000; gold++)
                {
                    Ledger.Set("p", "gold", gold);
                    Sync();
                    Volatile.Write(ref applied, gold);
                }
                for (var reads = 0; thread == 1 && reads < 200_000; reads++)
                {
                    var least = Volatile.Read(ref applied);
                    if (_client.Ledger.Get("p", "gold") < least)
                        Assert.Fail($"a read was older than {least}");
                }
            });
        }

        [Test]
        public void WhatIsHiddenIsNotSentAndWhatLeavesTheViewLeavesTheReplica()
        {
            _feed.Hide(FeedScope.AllEntities).Show(FeedScope.Entity(World.GetEntityKey("hero")));
            _feed.Hide(FeedScope.Prefix("plot")).Hide(FeedScope.Store(StoreKind.Attributes));
            Ledger.Set("hero", "gold", 1);
            Ledger.Set("spy", "gold", 2);
            Attributes.SetBase("hero", "speed", 3);
            Flags.SetInt("plot.twist", 4);
            Assert.IsFalse(Encoding.ASCII.GetString(_feed.Next()).Contains("spy"));
            Sync();
            Repeat(() => Assert.AreEqual("1 0 1 0", Seen()));

            _feed.Show(FeedScope.Entity("spy")).Hide(FeedScope.Entity("hero")).Show(FeedScope.AllIds);
            Sync();
            Repeat(() => Assert.AreEqual("0 2 1 4", Seen()));
            _feed.Show(FeedScope.AllEntities).Show(FeedScope.Store(StoreKind.World));
            Sync();
            Assert.AreEqual("1 2 3 4", Seen());
            Refused<ArgumentNullException>(() => FeedScope.Entity((string)null));

            string Seen() => $"{_client.Ledger.Get("hero", "gold")} {_client.Ledger.Get("spy", "gold")} " +
                $"{_client.Attributes.GetBase("hero", "speed")} {_client.Flags.GetInt("plot.twist")}";
        }

        [Test]
        public void AReplicaRefusesWritesUntilItIsDisposed()
        {
            var writes = new Action[]
            {
                () => _client.Ledger.Add("p", "gold", 1),
                () => _client.Flags.SetInt("n", _client.Flags.GetInt("n") + 1),
                () => _client.Attributes.AddBase("p", "speed", 1),
                () => _client.Consumption.Add("wood", 1),
            };
            // Writes that C# has learnt to make by its fastest path.
            _replica.Dispose();
            _client.Ledger.Changed += (_, _, _, _) => { };
            Repeat(() => Array.ForEach(writes, write => write()), 50);
            var (hash, replica) = (_client.StateHash(), _client.CreateReplica());
            foreach (var write in writes.Append(_client.Reset).Append(() => _client.Load(World.Save())))
                Refused(TallyError.ReadOnly, () => write(), "replica");
            Refused<ArgumentException>(() => _client.CreateReplica(), "already");
            Assert.AreEqual((true, hash), (_client.IsReplica, _client.StateHash()));
            Assert.AreEqual(50, _client.Ledger.Get("p", "gold"));

            replica.Dispose();
            Assert.AreEqual((false, 51L), (_client.IsReplica, _client.Ledger.Add("p", "gold", 1)));
            Refused<ObjectDisposedException>(() => replica.Apply(_feed.Next()));
        }

        [Test]
        public void AFeedMadeDuringPlayMissesNoWrite()
        {
            _feed.Dispose();
            Ledger.Changed += (_, _, _, _) => { };
            Repeat(Write, 50);
            using var feed = World.CreateFeed();
            for (var round = 0; round < 50; round++)
            {
                Write();
                feed.Acknowledge(_replica.Apply(feed.Next()));
                Assert.AreEqual(World.StateHash(), _client.StateHash());
            }

            void Write()
            {
                Flags.SetLong("n", Ledger.Add("p", "gold", 1));
                Attributes.AddBase("p", "speed", 1);
            }
        }

        [Test]
        public void BadBytesAndOtherDefinitionsAreRefusedAndChangeNothing()
        {
            Ledger.Register(new QuantityDefinition("gems"));
            Ledger.Set("p", "gems", 1);
            var (message, hash) = (_feed.Next(), _client.StateHash());
            foreach (var bad in new[] { null, Array.Empty<byte>(), message[..20] })
            {
                Refused(TallyError.BadMessage, () => _replica.Apply(bad));
                Refused(TallyError.BadMessage, () => _feed.Acknowledge(bad));
            }
            Refused(TallyError.Mismatch, () => _replica.Apply(message), "gems");
            _client.Ledger.Register(new QuantityDefinition("gems"));
            Refused<ArgumentException>(() => _replica.Apply(message, new byte[Replica.AnswerLength - 1]), "26 bytes");
            Assert.AreEqual(hash, _client.StateHash());

            using var other = World.CreateFeed();
            Refused(TallyError.BadMessage, () => other.Acknowledge(_replica.Apply(message)));
            Assert.AreEqual(1, _client.Ledger.Get("p", "gems"));
        }

        [Test]
        public void AMessageThatDoesNotFitItsSpanIsNotLost()
        {
            Ledger.Set("p", "gold", 5);
            var buffer = new byte[4];
            var length = _feed.Next(buffer);
            Assert.Greater(length, 4);
            Assert.AreEqual(new byte[4], buffer);
            Refused<InvalidOperationException>(_feed.MarkDelivered, "did not fit");

            buffer = new byte[length];
            _replica.Apply(buffer.AsSpan(0, _feed.Next(buffer)));
            _feed.MarkDelivered();
            Assert.AreEqual((5L, 0), (_client.Ledger.Get("p", "gold"), _feed.Next(buffer)));
        }

        [Test]
        public void AFeedKeepsItsWorldAliveAndEndsWithIt()
        {
            Feed feed = null;
            Forget(() => (feed = NewWorld().CreateFeed()).World);
            Collect();
            feed.World.Ledger.Set("p", "gold", 1);
            Assert.IsNotNull(feed.Next());
            feed.World.Dispose();
            Refused<ObjectDisposedException>(() => feed.Next());
            feed.Dispose();
        }

        private static string Reads(World world) => string.Join(" ", Names.Select(name =>
            $"{world.Ledger.Get(name, "gold")} {world.Ledger.Get(name, "karma")} {world.Flags.Get(name)} " +
            $"{world.Flags.Has(name)} {world.Attributes.GetBase(name, "speed")} {world.Consumption.Get("wood")} " +
            $"{world.Attributes.GetEffective(name, "speed")} {world.Effects.Stacks(name, "haste")}"));

        private void Sync()
        {
            if (_feed.Next() is { } message)
                _feed.Acknowledge(_replica.Apply(message));
        }
    }
}
