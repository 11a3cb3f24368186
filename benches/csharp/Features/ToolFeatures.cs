using System;
using static Tally.Benchmarks.Feature;
using static Tally.Benchmarks.Scene;

namespace Tally.Benchmarks
{
    /// <summary>Replication and inspection, which both follow a world's changes.</summary>
    internal static class ToolFeatures
    {
        private const int Changes = 16;

        public static void Run()
        {
            Frequent($"replication of {Changes} writes, a write", scene =>
            {
                var send = Connect(scene.Filled().CreateFeed());
                return new(visit =>
                {
                    Write(scene, visit);
                    return send();
                })
                { Calls = Visits / Changes, Items = Changes };
            });
            Frequent("feed with nothing to send", scene =>
            {
                var send = Connect(scene.Filled().CreateFeed());
                return new(_ => send() == 0 ? 1 : 0);
            });
            Measure("entity shown, sent, hidden and sent", scene =>
            {
                var feed = scene.Filled().CreateFeed().Hide(FeedScope.AllEntities);
                var send = Connect(feed);
                return new(visit =>
                {
                    feed.Show(FeedScope.Entity(scene[visit]));
                    var shown = send();
                    feed.Hide(FeedScope.Entity(scene[visit]));
                    return shown + send();
                })
                { Calls = 32 };
            });
            Measure("client joined, a value", scene =>
            {
                var server = scene.Filled();
                return Trial.Whole(scene.Size * Goods.Length, () =>
                {
                    using var client = NewClient();
                    using var feed = server.CreateFeed();
                    return client.CreateReplica().Apply(feed.Next()).Length;
                });
            });
            Inspection();
        }

        private static void Inspection()
        {
            Measure("live view of 200 rows, an entity", scene => Look(scene, null));
            Measure("live view with a search, an entity", scene => Look(scene, "goblin large"));
            Measure("value edited and explained", scene =>
            {
                AttributeFeatures.Geared(scene);
                var inspector = new WorldInspector(scene.World);
                return new(visit =>
                {
                    inspector.Edit(StoreKind.Attributes, scene[visit], "health", visit % 2 == 0 ? "30" : "40");
                    return inspector.Explain(StoreKind.Attributes, scene[visit], "maxHealth").Length;
                })
                { Calls = 256 };
            });
            Measure($"snapshots compared after {Changes} writes", scene =>
            {
                var (before, after) = (scene.Filled().Snapshot(), scene.World.Snapshot());
                return new(visit =>
                {
                    scene.World.Capture(before);
                    Write(scene, visit);
                    scene.World.Capture(after);
                    return before.Diff(after).Total;
                })
                { Calls = 4 };
            });
        }

        private static Trial Look(Scene scene, string? search)
        {
            var inspector = new WorldInspector(scene.Filled());
            return Trial.Whole(scene.Size, () =>
            {
                Write(scene, 0);
                return inspector.Look(StoreKind.Ledger, search).Rows.Count;
            });
        }

        private static void Write(Scene scene, int visit)
        {
            for (var i = 0; i < Changes; i++)
                scene.World.Ledger.Add(scene[visit * Changes + i], Goods[i % Goods.Length], 1);
        }

        private static World NewClient()
        {
            var client = new World();
            Array.ForEach(Goods, id => client.Ledger.Register(new QuantityDefinition(id)));
            return client;
        }

        /// <summary>Brings a new client up to date. The result does so again, and gives the message's length.</summary>
        private static Func<long> Connect(Feed feed)
        {
            var replica = NewClient().CreateReplica();
            feed.Acknowledge(replica.Apply(feed.Next()));
            var (message, answer) = (new byte[1 << 12], new byte[Replica.AnswerLength]);
            return () =>
            {
                var length = feed.Next(message);
                if (length > 0)
                    feed.Acknowledge(answer.AsSpan(0, replica.Apply(message.AsSpan(0, length), answer)));
                return length;
            };
        }
    }
}
