using System;
using System.Diagnostics;

namespace Tally.Benchmarks
{
    internal static class MemoryRow
    {
        private const int Entities = 100_000;
        private const double MostBytes = 24;

        /// <summary>Tally's figure is the growth of the process, the baseline's that of the managed heap.</summary>
        public static void Run()
        {
            var name = $"memory a value, {Entities} entities";
            if (!Row.IsChosen(name))
                return;
            // So that loading the library and compiling its callers do not count.
            new Workload(1, 0, shortNames: true).NewWorld().Dispose();
            Resident();

            var heap = GC.GetTotalMemory(forceFullCollection: true);
            var workload = new Workload(Entities, 0, shortNames: true);
            GC.Collect();
            var resident = Resident();
            using var ours = workload.NewWorld();
            var mine = (Resident() - resident) / (double)(Entities * Workload.IdCount);
            var baseline = workload.NewBaseline();
            var theirs = (GC.GetTotalMemory(forceFullCollection: true) - heap) / (double)(Entities * Workload.IdCount);
            GC.KeepAlive(baseline);

            Row.Print(name, $"{theirs,12:F1}{mine,12:F1} bytes, names included; at most {MostBytes}", mine > MostBytes);
        }

        private static long Resident()
        {
            using var process = Process.GetCurrentProcess();
            return process.WorkingSet64;
        }
    }
}
