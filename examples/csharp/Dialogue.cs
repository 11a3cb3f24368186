using System;

namespace Tally.Example
{
    /// <summary>A conversation whose choices read and write the world.</summary>
    internal static class Dialogue
    {
        public static void Run()
        {
            using var world = new World();
            world.Define("quantities.csv", "id,initial\ngold,30\n");

            world.Flags.Declare(new FlagDefinition("quest.mill.stage", 1));
            var payForRepairs = new Transaction()
                .RequireFlag("quest.mill.stage", 1)
                .Spend("player", "gold", 20)
                .SetFlag("quest.mill.stage", 2);
            Console.WriteLine(world.CanApply(payForRepairs) ? "> I will pay for the wheel." : "> Good day.");
            world.Apply(payForRepairs);

            Console.WriteLine(world.CanApply(payForRepairs) ? "> I will pay again." : "> How is the new wheel?");
        }
    }
}
