using System;

namespace Tally.Example
{
    /// <summary>A shop whose stock comes from a spreadsheet, and a display that follows a load.</summary>
    internal static class Shop
    {
        public static void Run()
        {
            using var world = new World();
            world.Define("quantities.csv", "id,initial,min,max,price\ngold,100,0,,\npotion,0,0,2,15\n");
            world.Flags.Declare(new FlagDefinition("lives", 3) { Description = "Tries left." });
            var save = world.Save();

            using var display = world.Ledger.Observe("player", "gold", gold => Console.WriteLine($"{gold} gold"));

            var price = world.Ledger.GetLongField("potion", "price");
            var purchase = new Transaction().Spend("player", "gold", price).Grant("player", "potion", 1);
            while (world.CanApply(purchase))
                world.Apply(purchase);
            Console.WriteLine(purchase.DeclineReason);

            world.Load(save);
            Console.WriteLine($"lives: {world.Flags.GetInt("lives")}");
        }
    }
}
