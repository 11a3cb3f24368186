using System.Collections.Generic;
using System.Linq;
using static Tally.Benchmarks.Feature;
using static Tally.Benchmarks.Scene;

namespace Tally.Benchmarks
{
    /// <summary>Transactions, entities that come and go, lists, and consumption by name.</summary>
    internal static class LedgerFeatures
    {
        public static void Run()
        {
            var reused = new Transaction();
            Frequent("purchase in a reused transaction", scene => Purchase(scene, reused));
            Measure("purchase in a new transaction", scene => Purchase(scene, null));
            Frequent("purchase that CanApply declines", Declined);
            Frequent("long transaction, a step", LongTransaction);
            Frequent("add by a job writer", AddByJob);
            Measure("entity spawned, read and removed", Spawn);
            Frequent("entity reset and written", scene =>
            {
                var world = scene.Filled();
                return new(visit =>
                {
                    world.ResetEntity(scene[visit]);
                    return world.Ledger.Add(scene[visit], Goods[0], 1);
                });
            });
            Lists();
            Frequent("consumption add and get by name", Consume);
        }

        private static Trial Purchase(Scene scene, Transaction? reused)
        {
            var (world, (theirs, goods)) = (scene.Filled(), scene.FilledBaseline());
            return new(visit =>
            {
                var purchase = (reused?.Clear() ?? new()).Spend(scene[visit], Goods[0], 3);
                return world.TryApply(purchase.Grant(scene[visit], Goods[1], 1)) ? purchase.Result(1).AsLong() : 0;
            }, visit => theirs.Get(scene[visit], goods[1]) < long.MaxValue && theirs.TrySpend(scene[visit], goods[0], 3)
                ? theirs.Add(scene[visit], goods[1], 1)
                : 0);
        }

        private static Trial Declined(Scene scene)
        {
            var (world, (theirs, goods), purchase) = (scene.Filled(), scene.FilledBaseline(), new Transaction());
            return new(visit =>
            {
                purchase.Clear().Spend(scene[visit], Goods[0], Start + 1).Grant(scene[visit], Goods[1], 1);
                return world.CanApply(purchase) ? 0 : 1;
            }, visit => theirs.Get(scene[visit], goods[0]) > Start ? 0 : 1);
        }

        private static Trial LongTransaction(Scene scene)
        {
            var (world, payday) = (scene.Filled(), new Transaction());
            scene.Each(name => payday.Add(name, Goods[0], 1));
            return Trial.Whole(scene.Size, () => world.TryApply(payday) ? 1 : 0);
        }

        private static Trial AddByJob(Scene scene)
        {
            var (world, keys) = (scene.Filled(), scene.Names.Select(scene.World.GetEntityKey).ToArray());
            var (writer, gold) = (world.CreateJobWriter(), world.Ledger.GetKey(Goods[0]));
            return new(visit => writer.Add(keys[visit * 7919 % keys.Length], gold, 1) ? 1 : 0);
        }

        /// <summary>No name ever comes back, and the oldest entity leaves as each new one comes.</summary>
        private static Trial Spawn(Scene scene)
        {
            var (world, theirs) = (scene.Filled(), scene.ByName(_ => new Dictionary<string, long>()));
            var (living, theirLiving) = (new Queue<string>(scene.Names), new Queue<string>(scene.Names));
            var (spawned, theirSpawned) = (0, 0);
            return new(_ =>
            {
                var name = $"Arrow {spawned++} (Clone)";
                foreach (var id in Goods)
                    world.Ledger.Set(name, id, 5);
                living.Enqueue(name);
                world.RemoveEntity(living.Dequeue());
                return world.Ledger.Get(name, Goods[2]);
            }, _ =>
            {
                var name = $"Arrow {theirSpawned++} (Clone)";
                var values = theirs[name] = new();
                foreach (var id in Goods)
                    values[id] = 5;
                theirLiving.Enqueue(name);
                theirs.Remove(theirLiving.Dequeue());
                return theirs[name][Goods[2]];
            });
        }

        private static void Lists()
        {
            Measure("list of one entity's quantities", scene =>
            {
                var (ledger, theirs) = (scene.Filled().Ledger, scene.ByName(_ => Goods.ToDictionary(id => id)));
                return new(
                    visit => ledger.GetTouched(scene[visit]).Count, visit => theirs[scene[visit]].Keys.ToList().Count);
            });
            Measure("list of entities, an item", scene =>
            {
                var (ledger, theirs) = (scene.Filled().Ledger, scene.ByName(_ => 0));
                return Trial.Whole(scene.Size, () => ledger.Entities.Count,
                    () => theirs.Keys.OrderBy(name => name, System.StringComparer.Ordinal).ToList().Count);
            });
            Measure("list of one quantity for all, an item", scene =>
            {
                var ledger = scene.Filled().Ledger;
                return Trial.Whole(scene.Size, () => ledger.GetColumn(Goods[0]).Count);
            });
            Measure("list of every value, an item", scene =>
            {
                var (ledger, theirs) = (scene.Filled().Ledger, scene.FilledBaseline().Ledger);
                return Trial.Whole(scene.Size * Goods.Length, () => ledger.GetAllTouched().Count,
                    () => theirs.Entries.OrderBy(entry => entry.Entity, System.StringComparer.Ordinal).ToList().Count);
            });
        }

        private static Trial Consume(Scene scene)
        {
            var (counter, theirs) = (scene.World.Consumption, scene.ByName(_ => new long[2]));
            scene.Each(name => counter.Register(name));
            return new(visit =>
            {
                counter.Add(scene[visit], 1);
                return 1 + counter.Get(scene[visit]);
            }, visit =>
            {
                theirs[scene[visit]][0]++;
                return 1 + theirs[scene[visit]][1];
            });
        }
    }
}
