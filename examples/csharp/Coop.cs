using System;

namespace Tally.Example
{
    /// <summary>A server and a client in one process. A game would send the two arrays over its transport.</summary>
    internal static class Coop
    {
        private const string Definitions = "id\ngold\n";

        public static void Run()
        {
            using var server = new World();
            using var client = new World();
            server.Define("quantities.csv", Definitions);
            client.Define("quantities.csv", Definitions);
            client.Ledger.Subscribe(it => Console.WriteLine($"{it.EntityId}: {it.NewValue} ({it.Cause})"));

            using var feed = server.CreateFeed();
            feed.Hide(FeedScope.AllEntities).Show(FeedScope.Entity("ada"));
            using var replica = client.CreateReplica();

            server.Ledger.Add("ada", "gold", 25);
            server.Ledger.Add("rival", "gold", 900);
            if (feed.Next() is { } message)
                feed.Acknowledge(replica.Apply(message));
            Console.WriteLine($"more to send: {feed.Next() != null}");
        }
    }
}
