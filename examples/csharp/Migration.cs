using System;

namespace Tally.Example
{
    /// <summary>A second release that renames spice and counts gold in silver.</summary>
    internal static class Migration
    {
        public static void Run()
        {
            using var first = new World { GameVersion = 1 };
            first.Define("quantities.csv", "id,initial\ngold,100\nspice,0\n");
            first.Ledger.Add("player", "gold", -1);
            first.Ledger.Add("player", "spice", 7);
            var save = first.Save();

            using var world = new World { GameVersion = 2 };
            world.Ledger.Register(new QuantityDefinition("saffron") { FormerIds = new[] { "spice" } });

            world.Ledger.Register(new QuantityDefinition("silver", initialValue: 10_000)); // Gold began at 100.
            world.Load(save);
            foreach (var old in world.TakeKeptAside(StoreKind.Ledger, "gold"))
                world.Ledger.Set(old.EntityId, "silver", old.Value.AsLong() * 100);

            Console.WriteLine($"saffron: {world.Ledger.Get("player", "saffron")}");
            Console.WriteLine($"silver: {world.Ledger.Get("player", "silver")}");
            Console.WriteLine($"an untouched purse: {world.Ledger.Get("miller", "silver")}");
        }
    }
}
