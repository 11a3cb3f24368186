using System;
using System.Diagnostics;

namespace Tally.Benchmarks
{
    /// <summary>Chooses, times, prints and judges rows.</summary>
    internal static class Row
    {
        private const int FewestRounds = 5;

        private static readonly string Filter = Environment.GetEnvironmentVariable("TALLY_BENCH") ?? "";

        // .NET optimises hot methods in the background, in stages. Mono compiles each once.
        private static readonly TimeSpan WarmUp =
            TimeSpan.FromSeconds(Type.GetType("Mono.Runtime") == null ? 0.45 : 0.02);

        private static readonly TimeSpan ShortestRun = TimeSpan.FromSeconds(0.15);

        private static int _printed;
        private static int _missed;

        public static bool IsChosen(string name) => name.Contains(Filter, StringComparison.Ordinal);

        public static void Heading(string title) => Console.WriteLine(
            $"\n{title,-56}{"baseline ns",12}{"Tally ns",12}{"speed-up",10}{"target",8}"
            + $"{"baseline B",12}{"Tally B",10}");

        /// <summary>
        /// Prints each side's best time per operation, over rounds that alternate between them, and the managed bytes
        /// that it allocated per operation in the last round.
        /// </summary>
        public static void Measure(string name, Target target, Race race)
        {
            if (!IsChosen(name))
                return;
            GC.Collect();
            var clock = Stopwatch.StartNew();
            while (clock.Elapsed < WarmUp)
                Round(name, race);

            var (theirBest, ourBest, theirBytes, ourBytes) = (double.MaxValue, double.MaxValue, 0.0, 0.0);
            clock.Restart();
            for (var round = 0; round < FewestRounds || clock.Elapsed < ShortestRun; round++)
            {
                var (theirs, mine) = Round(name, race);
                (theirBest, ourBest) = (Math.Min(theirBest, theirs.Time), Math.Min(ourBest, mine.Time));
                (theirBytes, ourBytes) = (theirs.Bytes, mine.Bytes);
            }
            var (ratio, wanted) = (theirBest / ourBest, target.SpeedUp > 0 ? $"{target.SpeedUp:F2}" : "");
            var allocates = target.LimitsAllocation && ourBytes > theirBytes;
            Print(name,
                $"{theirBest,12:F1}{ourBest,12:F1}{ratio,10:F2}{wanted,8}{theirBytes,12:0.##}{ourBytes,10:0.##}"
                + (allocates ? "  allocates" : ""),
                ratio < target.SpeedUp || allocates);
        }

        public static void Print(string name, string figures, bool missed)
        {
            Console.WriteLine($"{name,-56}{figures}{(missed ? "  missed" : "")}");
            _printed++;
            _missed += missed ? 1 : 0;
        }

        /// <summary>Whether there were rows, and all met their targets.</summary>
        public static bool Summarize()
        {
            Console.WriteLine(_printed == 0
                ? $"No row's name contains '{Filter}'."
                : $"Rows that missed their target: {_missed} of {_printed}.");
            return _printed > 0 && _missed == 0;
        }

        private static (Lap Theirs, Lap Mine) Round(string name, Race race)
        {
            race.Prepare?.Invoke();
            var (theirs, mine) = (new Lap(race.Baseline, race.Operations), new Lap(race.Ours, race.Operations));
            if (theirs.Checksum != mine.Checksum)
                throw new InvalidOperationException($"{name}: expected {theirs.Checksum}, got {mine.Checksum}.");
            return (theirs, mine);
        }

        /// <summary>One run of one side, in nanoseconds and bytes per operation.</summary>
        private readonly struct Lap
        {
            public readonly long Checksum;
            public readonly double Time;
            public readonly double Bytes;

            public Lap(Func<long> side, double operations)
            {
                var (bytes, start) = (GC.GetAllocatedBytesForCurrentThread(), Stopwatch.GetTimestamp());
                Checksum = side();
                Time = (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / operations;
                Bytes = (GC.GetAllocatedBytesForCurrentThread() - bytes) / operations;
            }
        }
    }
}
