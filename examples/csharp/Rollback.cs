using System;

namespace Tally.Example
{
    /// <summary>Taking a turn back, and finding where two runs of it differ.</summary>
    internal static class Rollback
    {
        public static void Run()
        {
            using var world = new World();
            world.Define("quantities.csv", "id,initial\narrows,10\n");

            using var turnStart = world.Snapshot();
            world.Ledger.Add("archer", "arrows", -3);
            using var turnEnd = world.Snapshot();

            world.Rollback(turnStart);
            Console.WriteLine($"as it was: {world.StateHash() == turnStart.StateHash()}");
            foreach (var difference in turnStart.Diff(turnEnd).Differences)
                Console.WriteLine(difference);
        }
    }
}
