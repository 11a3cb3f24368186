using System;
using System.Linq;

namespace Tally.Benchmarks
{
    internal static class ConsumptionRows
    {
        // Amounts arrive this seldom so that the time is the update's, and this often so that no rate has settled.
        private const int UpdatesPerAdd = 16;

        public static void Run()
        {
            Run(41, 1, 1 << 16);
            Run(100_000, 4, 128);
        }

        private static void Run(int resources, double target, int updates)
        {
            var name = $"consumption update, {resources} resources";
            if (!Row.IsChosen(name))
                return;
            var amounts = Enumerable.Range(1, resources).ToArray();
            var (baseline, rates) = (new BaselineCounter(resources), new int[resources]);
            using var ours = new ConsumptionCounter();
            foreach (var amount in amounts)
                ours.Register($"resource.{amount}");

            Row.Measure(name, Target.Speed(target), new Race(updates, () =>
            {
                for (var i = 0; i < updates; i++)
                {
                    if (i % UpdatesPerAdd == 0)
                        baseline.Add(amounts);
                    baseline.Update();
                }
                baseline.Read(rates);
                return Sum(rates);
            }, () =>
            {
                for (var i = 0; i < updates; i++)
                {
                    if (i % UpdatesPerAdd == 0)
                        ours.Add(amounts);
                    ours.Update();
                }
                ours.ReadConsumptions(rates);
                return Sum(rates);
            }));
        }

        private static long Sum(int[] rates)
        {
            var sum = 0L;
            foreach (var rate in rates)
                sum += rate;
            return sum;
        }

        /// <summary>The accurate rule as one loop over plain arrays.</summary>
        private sealed class BaselineCounter
        {
            private readonly long[] _accumulators;
            private readonly double[] _smoothed;
            private bool _started;

            public BaselineCounter(int count) => (_accumulators, _smoothed) = (new long[count], new double[count]);

            public void Add(int[] amounts)
            {
                for (var i = 0; i < amounts.Length; i++)
                    _accumulators[i] += amounts[i];
            }

            public void Update()
            {
                var (accumulators, smoothed, started) = (_accumulators, _smoothed, _started);
                for (var i = 0; i < smoothed.Length; i++)
                {
                    var target = 32.0 * accumulators[i];
                    var blended = smoothed[i] + 0.3 * (target - smoothed[i]);
                    smoothed[i] = started && Math.Abs(target - blended) > 1.0 / 1024 ? blended : target;
                    accumulators[i] = 0;
                }
                _started = true;
            }

            public void Read(int[] rates)
            {
                for (var i = 0; i < rates.Length; i++)
                    rates[i] = (int)Math.Round(_smoothed[i]);
            }
        }
    }
}
