using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>What C# remembers is never stale or torn, and is bounded.</summary>
    internal sealed class MemoryTests : Fixture
    {
        [Test]
        public void EveryWayOfChangingAValueOutdatesIt()
        {
            var (p, gold, writer) = (World.GetEntityKey("p"), Ledger.GetKey("gold"), World.CreateJobWriter());
            Ledger.Set("p", "gold", 7);
            var save = World.Save();
            using var snapshot = World.Snapshot();
            var changes = new (Action Change, long Expected)[]
            {
                (() => Ledger.Add("p", "gold", 1), 8), (() => Ledger.Add(p, gold, 1), 9),
                (() => OnAnotherThread(() => writer.Add(p, gold, 1)), 10),
                (() => Ledger.AddMany(new[] { p }, new[] { gold }, new long[] { 1 }), 11),
                (() => World.Apply(new Transaction().Add("p", "gold", 1)), 12),
                (() => Ledger.Transfer("p", "q", "gold", 2), 10), (() => Ledger.Transfer("q", "p", "gold", 1), 11),
                (() => World.Rollback(snapshot), 7), (() => Ledger.Reset("p", "gold"), 0), (() => World.Load(save), 7),
                (() => World.RemoveEntity("p"), 0), (() => Ledger.Register(new QuantityDefinition("gold", 3)), 3),
                (() => Ledger.Add("p", "gold", 1), 4), (() => World.ResetEntity("p"), 3),
                (() => Ledger.Add("p", "gold", 2), 5), (World.Reset, 3),
            };
            foreach (var (change, expected) in changes)
            {
                Repeat(() => Ledger.Get("p", "gold"));
                change();
                Assert.AreEqual(expected, Ledger.Get("p", "gold"));
            }
            Assert.Throws<ArgumentException>(() => Ledger.Add(p, gold, 1));
        }

        [Test]
        public void AFlagFollowsItsKindAndText()
        {
            var values = new FlagValue[] { "rain", "sun", 3, "sun", default, true, 0.5, new string('x', 5000), "",
                default };
            var writers = new Action<FlagValue>[]
            {
                value => Flags.Set("sky", value), value => World.Apply(new Transaction().SetFlag("sky", value)),
                value => Flags.Set(Flags.GetKey("sky"), value),
            };
            var heard = new List<(FlagValue, FlagValue)>();
            Flags.Changed += change => heard.Add((change.Old, change.New));
            foreach (var write in writers)
            {
                heard.Clear();
                foreach (var value in values)
                {
                    write(value);
                    Repeat(() => Assert.AreEqual((value, value.AsString("none")),
                        (Flags.Get("sky"), Flags.GetString("sky", "none"))));
                }
                CollectionAssert.AreEqual(values.Prepend(default).Zip(values, (before, after) => (before, after)),
                    heard);
            }
        }

        [Test]
        public void NothingIsRememberedPastADisposeEvenIfAnotherWorldTakesItsWords()
        {
            Flags.SetString("text", "x");
            var reads = new TestDelegate[]
            {
                () => Ledger.Get("p", "gold"), () => Flags.GetInt("x"), () => Flags.GetString("text"),
                () => Attributes.GetBase("p", "speed"), () => Attributes.GetEffective("p", "speed"),
            };
            Array.ForEach(reads, read => Repeat(() => read()));
            World.Dispose();
            Array.ForEach(reads, read => Assert.Throws<ObjectDisposedException>(read));
            using var next = NewWorld();
            Repeat(() => next.Ledger.Add("p", "gold", 1), 100);
            Collect();
            Array.ForEach(reads, read => Assert.Throws<ObjectDisposedException>(read));
        }

        [Test]
        public void ReadersNeverSeeAnOlderOrHalfWrittenValue()
        {
            const long BothHalves = (1L << 32) + 1;
            const int Writes = 20_000;
            var (writer, p, gold) = (World.CreateJobWriter(), World.GetEntityKey("p"), Ledger.GetKey("gold"));
            var done = 0;
            Flags.SetString("text", "0");
            OnThreads(4, thread =>
            {
                for (var count = 1; thread == 0 && count <= Writes; count++)
                {
                    _ = count % 2 == 0 ? writer.Add(p, gold, BothHalves) : Ledger.Add("p", "gold", BothHalves) > 0;
                    Flags.Set("kind", count % 2 == 0 ? (FlagValue)(long)count : -0.5);
                    Flags.SetString("text", $"{count}");
                    Attributes.AddBase("p", "speed", 1);
                    if (count % 1000 == 0)
                        World.Load(World.Save());
                    Volatile.Write(ref done, count);
                }
                for (int round = 0, least = 0; thread > 0 && least < Writes; round++)
                {
                    least = Volatile.Read(ref done);
                    var (amount, mixed) = (Ledger.Get("p", "gold"), Flags.Get("kind"));
                    var isRight = amount % BothHalves == 0 && amount / BothHalves >= least
                        && mixed.AsDouble(-0.5) == -0.5 && mixed.AsLong(Writes) >= least && mixed.AsLong() <= Writes
                        && int.Parse(Flags.GetString("text"), null) >= least
                        && Attributes.GetEffective("p", "speed") > least;
                    Assert.IsTrue(isRight);
                    if (thread == 1 && round % 5000 == 0)
                        GC.Collect();
                }
            });
        }

        [Test]
        public void ReadersNeverSeeHalfATransaction()
        {
            const int Writes = 5000;
            var names = Enumerable.Range(0, 40).Select(number => $"npc{number}").ToArray();
            var everyone = names.Aggregate(new Transaction(), (all, name) => all.Add(name, "gold", 1));
            OnThreads(3, thread =>
            {
                for (var count = 0; thread == 0 && count < Writes; count++)
                    World.Apply(everyone);
                for (var first = 0L; thread > 0 && first < Writes;)
                {
                    first = Ledger.Get(names[0], "gold");
                    Assert.IsTrue(Ledger.Get(names[^1], "gold") >= first);
                }
            });
        }

        [Test]
        public void AValueStaysWithItsNameAsEntitiesTakeEachOthersPlaces()
        {
            var random = new Random(1);
            var expected = Enumerable.Range(0, 12).ToDictionary(number => $"npc{number}", _ => 0L);
            var names = expected.Keys.ToArray();
            for (var round = 0; round < 2000; round++)
            {
                var name = names[random.Next(names.Length)];
                if (random.Next(2) == 0)
                {
                    World.RemoveEntity(name);
                    expected[name] = 0;
                }
                else
                {
                    World.Apply(new Transaction().Set(name, "gold", expected[name] = round + 1));
                }
                var read = names[random.Next(names.Length)];
                Assert.AreEqual(expected[read], Ledger.Get(read, "gold"));
            }
        }

        [Test]
        public void EntitiesPastTheRoomForRowsAreReadFromTheLibrary()
        {
            for (var id = 0; id < 300; id++)
                Ledger.Register(new QuantityDefinition($"q{id}", id));
            for (var round = 1; round <= 2; round++)
            {
                for (var number = 0; number < 9000; number++)
                {
                    var (name, id) = ($"npc{number}", $"q{number % 300}");
                    Ledger.Add(name, id, 1);
                    Assert.AreEqual(number % 300 + round, Ledger.Get(name, id));
                }
            }
        }

        [Test]
        public void DisposingUnderReadersGivesOnlyObjectDisposed()
        {
            Ledger.Set("p", "gold", 5);
            var isDisposed = false;
            OnThreads(4, thread => Assert.Throws<ObjectDisposedException>(() =>
            {
                for (var round = 0; ; round++)
                {
                    var wasDisposed = Volatile.Read(ref isDisposed);
                    Assert.IsTrue(Ledger.Get("p", "gold") == 5 && !wasDisposed);
                    if (thread != 0 || round != 20_000)
                        continue;
                    World.Dispose();
                    Volatile.Write(ref isDisposed, true);
                    Collect();
                }
            }));
        }

        [Test]
        public void NamesThatDifferOnlyInTheMiddleStayApartWhileThreadsAddThem()
        {
            static string Name(int number) => $"enemy/{number:D5}/of the northern goblin camp";
            OnThreads(3, thread =>
            {
                for (var number = thread; number < 6000; number += 3)
                    Assert.AreEqual((0L, (long)number), (Ledger.Get(Name(number), "gold"),
                        Ledger.Set(Name(number), "gold", number)));
            });
            CollectionAssert.AreEqual(Enumerable.Range(0, 6000),
                Enumerable.Range(0, 6000).Select(number => Ledger.Get(Name(number), "gold")));
        }

        [Test]
        public void ANameIsNotTakenForAnotherThatHadItsAddress()
        {
            Ledger.Register(new QuantityDefinition("count"));
            for (var round = 0; round < 20; round++)
            {
                // Each round's strings take the memory of the last one's, in another order.
                var numbers = Enumerable.Range(0, 200).Select(number => (number + round * 7) % 200).ToArray();
                var names = numbers.Select(number => $"npc {number:D3}").ToArray();
                for (var visit = 0; visit < 3 * names.Length; visit++)
                {
                    var at = visit % names.Length;
                    if (round == 0)
                        Ledger.Set(names[at], "count", numbers[at]);
                    Assert.AreEqual(numbers[at], Ledger.Get(names[at], "count"));
                }
                GC.Collect();
            }
        }

        [Test]
        public void NamesAreLetGoAsEntitiesComeAndGo()
        {
            WeakReference Use(Action<string> use) => Forget(() =>
            {
                var name = new string('n', 9);
                use(name);
                return name;
            });
            var removed = Use(name =>
            {
                Ledger.Add(name, "gold", Ledger.Get(name, "gold") + 1);
                World.RemoveEntity(name);
            });
            var neverSet = Use(name => Flags.Has(name));
            for (var i = 0; i < 40_000; i++)
            {
                Ledger.Add($"arrow{i}", "gold", 1);
                World.RemoveEntity($"arrow{i}");
                Flags.Has($"seen{i}");
            }
            Collect();
            Assert.IsFalse(removed.IsAlive || neverSet.IsAlive);
        }

        [Test]
        public void WorldsAndIdsPastTheLimitsAreReadFromTheLibrary()
        {
            var worlds = Enumerable.Range(0, 70).Select(_ => NewWorld()).ToList();
            foreach (var world in worlds)
            {
                var heard = 0;
                world.Ledger.Changed += (_, _, _, _) => heard++;
                Repeat(() => Assert.AreEqual(world.Ledger.Add("p", "gold", 1), world.Ledger.Get("p", "gold")), 40);
                Assert.AreEqual((40, 1f), (heard, world.Attributes.GetEffective("p", "speed")));
            }
            worlds.ForEach(world => world.Dispose());
            for (var id = 0; id < 300; id++)
            {
                Attributes.Register(new AttributeDefinition($"a{id}"));
                Repeat(() => Assert.AreEqual(Attributes.AddBase("p", $"a{id}", 1),
                    Attributes.GetEffective("p", $"a{id}")));
            }
        }
    }
}
