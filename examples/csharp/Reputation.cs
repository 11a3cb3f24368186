using System;

namespace Tally.Example
{
    /// <summary>Standing with a faction, and the ranks that it earns.</summary>
    internal static class Reputation
    {
        public static void Run()
        {
            using var world = new World();
            world.Ledger.Register(new QuantityDefinition("rep.guild", min: -100, max: 100));
            foreach (var (standing, rank) in new[] { (25, "friend"), (75, "champion") })
            {
                world.Ledger.SubscribeThreshold("rep.guild", standing, change =>
                    Console.WriteLine(change.Direction == Direction.Up ? $"now a {rank}" : $"no longer a {rank}"));
            }

            world.Ledger.Add("player", "rep.guild", 80); // Passes both ranks.
            world.Ledger.Add("player", "rep.guild", -10);
        }
    }
}
