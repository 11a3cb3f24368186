using System;

namespace Tally.Example
{
    /// <summary>Standing with a faction, and the ranks that it earns.</summary>
    internal static class Reputation
    {
        public static void Run()
        {
            using var world = new World();
            world.Ledger.Register(new QuantityDefinition("gold"));

            world.Ledger.Register(new QuantityDefinition("rep.guild", min: -100, max: 100));
            using var rank = world.Ledger.Observe("player", "rep.guild", standing =>
                Console.WriteLine(standing >= 75 ? "champion" : standing >= 25 ? "friend" : "stranger"));

            var gift = new Transaction()
                .RequireFlag("guild.gift.given", false)
                .SetFlag("guild.gift.given", true)
                .Grant("player", "gold", 50);
            world.Ledger.SubscribeThreshold("rep.guild", 25, entity: "player", handler: change =>
            {
                if (change.Direction == Direction.Up && world.TryApply(gift))
                    Console.WriteLine("The guild sends you 50 gold.");
            });

            world.Ledger.Add("rival", "rep.guild", 30);
            foreach (var standing in new[] { 25, 24, 80 })
                world.Ledger.Set("player", "rep.guild", standing);
        }
    }
}
