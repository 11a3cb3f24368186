using System;

namespace Tally.Benchmarks
{
    /// <summary>
    /// One row for each feature, in a small scene and a large one. A row misses if the time for a call or an item
    /// grows with the scene by more than the processor's cache explains, or if it allocates where it should not.
    /// </summary>
    internal static class Feature
    {
        private const int Small = 50;
        private const int Large = 10_000;
        private const double MostGrowth = 12;
        private const int Rounds = 3;

        // .NET optimises hot methods in the background, in stages. Mono compiles each once.
        private static readonly double WarmUpSeconds = Type.GetType("Mono.Runtime") == null ? 0.2 : 0;

        public static void Run()
        {
            Console.WriteLine(
                $"\n{$"Among {Small}, and in a large scene",-56}{"large",6}{"small ns",10}{"large ns",10}{"growth",8}"
                + $"{"speed-ups",14}{"B",8}{"worst µs",10}");
            LedgerFeatures.Run();
            EventFeatures.Run();
            FlagFeatures.Run();
            AttributeFeatures.Run();
            DefinitionFeatures.Run();
            SaveFeatures.Run();
            ToolFeatures.Run();
            UnityFeatures.Run();
        }

        /// <summary>For a call that may run each frame, and so must make no garbage.</summary>
        public static void Frequent(string name, Func<Scene, Trial> setUp) => Measure(name, setUp, Large, mostBytes: 1);

        public static void Measure(
            string name, Func<Scene, Trial> setUp, int large = Large, double mostBytes = double.MaxValue)
        {
            name = $"feature: {name}";
            if (!Row.IsChosen(name))
                return;
            var (few, many) = (Time(name, Small, setUp, WarmUpSeconds), Time(name, large, setUp, 0));
            var (growth, allocates) = (many.Time / few.Time, few.Bytes >= mostBytes);
            // A call of a few nanoseconds grows that much through cache misses alone, as its baseline does.
            var keepsUp = many.SpeedUp >= 0.5;
            var speedUps = few.SpeedUp is { } speedUp ? $"{speedUp,7:F2}{many.SpeedUp,7:F2}" : "";
            Row.Print(name,
                $"{large,6}{few.Time,10:F0}{many.Time,10:F0}{growth,8:F1}{speedUps,14}{few.Bytes,8:F0}"
                + $"{many.Worst / 1000,10:F0}{(allocates ? "  allocates" : "")}",
                (growth > MostGrowth && !keepsUp) || allocates);
        }

        /// <summary>The time and the bytes are those of the best round. The worst call is that of all rounds.</summary>
        private static (double Time, double? SpeedUp, double Bytes, double Worst) Time(
            string name, int size, Func<Scene, Trial> setUp, double warmUpSeconds)
        {
            using var scene = new Scene(size);
            var trial = setUp(scene);
            // The first calls compile code, and teach C# the scene's names.
            var (warm, cycle) = (ThreadClock.Nanoseconds + warmUpSeconds * 1e9, trial.Calls == Scene.Visits);
            for (var round = 0; round < (cycle ? Scene.RoundsInCycle : 1) || ThreadClock.Nanoseconds < warm; round++)
                Round(timesEachCall: false);

            var (time, theirTime, bytes, worst) = (double.MaxValue, double.MaxValue, double.MaxValue, 0.0);
            for (var round = 0; round < Rounds; round++)
            {
                var (ours, theirs) = Round(timesEachCall: false);
                (time, theirTime) = (Math.Min(time, ours.Total), Math.Min(theirTime, theirs.Total));
                bytes = Math.Min(bytes, ours.Bytes);
                worst = Math.Max(worst, trial.Calls == 1 ? ours.Total : Round(timesEachCall: true).Ours.Worst);
            }
            var items = (double)trial.Calls * trial.Items;
            return (time / items, trial.Baseline == null ? null : theirTime / time, bytes / items, worst);

            (Lap Ours, Lap Theirs) Round(bool timesEachCall)
            {
                scene.NextRound();
                var ours = new Lap(trial.Ours, trial.Calls, timesEachCall);
                var theirs = trial.Baseline == null ? ours : new Lap(trial.Baseline, trial.Calls, false);
                trial.Tidy?.Invoke();
                if (ours.Checksum == 0 || ours.Checksum != theirs.Checksum)
                    throw new InvalidOperationException($"{name}: checksums {ours.Checksum} and {theirs.Checksum}.");
                return (ours, theirs);
            }
        }

        /// <summary>One round of one side, in nanoseconds and bytes.</summary>
        private readonly struct Lap
        {
            public readonly long Checksum;
            public readonly double Total;
            public readonly double Worst;
            public readonly long Bytes;

            public Lap(Func<int, long> call, int calls, bool timesEachCall)
            {
                var (bytes, start) = (GC.GetAllocatedBytesForCurrentThread(), ThreadClock.Nanoseconds);
                var (sum, worst, previous) = (0L, 0L, start);
                for (var visit = 0; visit < calls; visit++)
                {
                    sum += call(visit);
                    if (!timesEachCall)
                        continue;
                    var now = ThreadClock.Nanoseconds;
                    (worst, previous) = (Math.Max(worst, now - previous), now);
                }
                (Total, Worst) = (ThreadClock.Nanoseconds - start, worst);
                (Checksum, Bytes) = (sum, GC.GetAllocatedBytesForCurrentThread() - bytes);
            }
        }
    }
}
