using System;
using System.Runtime.InteropServices;

namespace Tally.Benchmarks
{
    /// <summary>Runs the rows whose names contain TALLY_BENCH, and fails if one misses its target.</summary>
    internal static class Program
    {
        private static int Main()
        {
            var suspend = Environment.GetEnvironmentVariable("MONO_THREADS_SUSPEND");
            Row.Heading($"{RuntimeInformation.FrameworkDescription.Split('(')[0]} {suspend}");
            // First, while the process has no freed memory to reuse.
            MemoryRow.Run();
            EverydayRows.Run();
            KeyRows.Run();
            ConsumptionRows.Run();
            EffectRows.Run();
            SnapshotRows.Run();
            SaveRows.Run();
            SaveSizeRow.Run();
            // Last, because the end of a play session ends every world.
            ContainerRows.Run();
            Feature.Run();
            return Row.Summarize() ? 0 : 1;
        }
    }
}
