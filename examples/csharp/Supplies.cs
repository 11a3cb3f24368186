using System;

namespace Tally.Example
{
    /// <summary>How much a caravan eats in a day, where time passes by the hour.</summary>
    internal static class Supplies
    {
        public static void Run()
        {
            using var world = new World();
            world.Consumption.Settings = new(SmoothingRule.Accurate, ticksPerDay: 24, updatesPerDay: 1);
            world.Consumption.Register("food");
            for (var hour = 0; hour < 72; hour++)
            {
                if (hour % 24 == 18)
                    world.Consumption.Add("food", 3);
                world.Advance(1, dayLength: 24);
            }
            Console.WriteLine($"food per day: {world.Consumption.Get("food")}");
        }
    }
}
