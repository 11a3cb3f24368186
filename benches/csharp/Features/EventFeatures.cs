using System;
using static Tally.Benchmarks.Feature;
using static Tally.Benchmarks.Scene;

namespace Tally.Benchmarks
{
    /// <summary>Observers, thresholds and listeners, with one for each entity of the scene.</summary>
    internal static class EventFeatures
    {
        public static void Run()
        {
            Frequent("add that an observer hears", Observed);
            Frequent("add that crosses a threshold", Crossing);
            Frequent("transfer that a batch handler hears", scene =>
            {
                var (ledger, heard) = (scene.Filled().Ledger, 0L);
                ledger.SubscribeBatch(changes => heard += changes.Length);
                return new(visit => ledger.Transfer(scene[visit], "bank", Goods[0], 1) ? heard : 0);
            });
            Measure("observer started and disposed", scene =>
            {
                var (ledger, shown) = (scene.Filled().Ledger, 0L);
                scene.Each(name => ledger.Observe(name, Goods[0], _ => { }));
                return new(visit =>
                {
                    ledger.Observe(scene[visit], Goods[1], value => shown = value).Dispose();
                    return shown;
                });
            });
            Measure("rollback of a write, an observer", RollBack);
            Measure("listener added and removed", Listen, large: 2_000);
        }

        private static Trial Observed(Scene scene)
        {
            var (ledger, (theirs, goods), shown) = (scene.Filled().Ledger, scene.FilledBaseline(), 0L);
            var displays = scene.ByName<Action<long>>(_ => value => shown = value);
            scene.Each(name => ledger.Observe(name, Goods[0], displays[name]));
            theirs.Changed += (entity, id, _, value) =>
            {
                if (id.Equals(goods[0]) && displays.TryGetValue(entity, out var display))
                    display(value);
            };
            return new(
                visit => ledger.Add(scene[visit], Goods[0], 1) + shown,
                visit => theirs.Add(scene[visit], goods[0], 1) + shown);
        }

        private static Trial Crossing(Scene scene)
        {
            var (ledger, (theirs, goods)) = (scene.Filled().Ledger, scene.FilledBaseline());
            var (crossed, theirCrossed, thresholds) = (0L, 0L, scene.ByName(_ => Start + 1));
            scene.Each(name => ledger.SubscribeThreshold(Goods[0], Start + 1, _ => crossed++, name));
            theirs.Changed += (entity, id, before, after) =>
            {
                if (id.Equals(goods[0]) && thresholds.TryGetValue(entity, out var at) && before < at != after < at)
                    theirCrossed++;
            };
            return new(
                visit => ledger.Add(scene[visit & ~1], Goods[0], 1 - (visit & 1) * 2) + crossed,
                visit => theirs.Add(scene[visit & ~1], goods[0], 1 - (visit & 1) * 2) + theirCrossed);
        }

        private static Trial RollBack(Scene scene)
        {
            var (world, heard) = (scene.Filled(), 0L);
            scene.Each(name => world.Ledger.Observe(name, Goods[0], _ => heard++));
            var snapshot = world.Snapshot();
            return Trial.Whole(scene.Size, () =>
            {
                world.Ledger.Add(scene[0], Goods[0], 1);
                heard = 0;
                world.Rollback(snapshot);
                return heard;
            });
        }

        private static Trial Listen(Scene scene)
        {
            var (events, listener, sent) = (new EventManager(), new Listener(), new Ping());
            scene.Each(_ => events.AddListener(new Listener()));
            return new(visit =>
            {
                events.AddListener(listener);
                if (visit == 0)
                    events.TriggerEvent(sent);
                events.RemoveListener(listener);
                return listener.Heard;
            })
            { Calls = 128 };
        }

        private sealed class Ping : GameEvent
        {
        }

        private sealed class Listener : IEventListener<Ping>
        {
            public long Heard;

            public void OnGameEvent(Ping evt) => Heard++;
        }
    }
}
