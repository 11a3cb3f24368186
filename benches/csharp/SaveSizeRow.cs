using System;

namespace Tally.Benchmarks
{
    /// <summary>The compact form of random values, whose 13.3 bits each no encoding can shrink below 26.6 kB.</summary>
    internal static class SaveSizeRow
    {
        private const int Entities = 1000;
        private const int MostBytes = 40_000;

        public static void Run()
        {
            var name = $"compact save's size, {Entities} by {Workload.IdCount}";
            if (!Row.IsChosen(name))
                return;
            var (workload, random) = (new Workload(Entities, 0, shortNames: true), new Random(1));
            using var world = workload.NewWorld();
            foreach (var (entity, id, _) in world.Ledger.GetAllTouched())
                world.Ledger.Set(entity, id, random.Next(10_000));
            var (save, hash) = (world.SaveCompact(), world.StateHash());
            world.Reset();
            world.Load(save);
            if (world.StateHash() != hash)
                throw new InvalidOperationException("The loaded world differs from the save.");
            Row.Print(name, $"{save.Length} bytes, at most {MostBytes}; {world.SaveToBytes().Length} as JSON",
                missed: save.Length > MostBytes);
        }
    }
}
