using System;

namespace Tally.Benchmarks
{
    /// <summary>One piece of work done two ways. Each side returns a checksum, and the two must agree.</summary>
    internal sealed class Race
    {
        public Race(int operations, Func<long> baseline, Func<long> ours, Action? prepare = null) =>
            (Operations, Baseline, Ours, Prepare) = (operations, baseline, ours, prepare);

        public int Operations { get; }

        public Func<long> Baseline { get; }

        public Func<long> Ours { get; }

        /// <summary>Runs before each round, off the clock.</summary>
        public Action? Prepare { get; }
    }

    internal readonly struct Target
    {
        private Target(double speedUp, bool limitsAllocation) =>
            (SpeedUp, LimitsAllocation) = (speedUp, limitsAllocation);

        public static Target None => default;

        /// <summary>Times the baseline's speed, or 0 for no target.</summary>
        public double SpeedUp { get; }

        public bool LimitsAllocation { get; }

        public static Target Speed(double speedUp) => new(speedUp, false);

        /// <summary>Tally must also allocate no more than the baseline, which in a plain row is nothing.</summary>
        public static Target Everyday(double speedUp) => new(speedUp, true);
    }

    /// <summary>Rows that share a set-up, which is made only if one of them is chosen.</summary>
    internal sealed class Rows<T> : IDisposable where T : IDisposable
    {
        private readonly string _setting;
        private readonly Lazy<T> _shared;

        public Rows(string setting, Func<T> setUp) => (_setting, _shared) = (setting, new Lazy<T>(setUp));

        public void Measure(string work, Target target, Func<T, Race> race)
        {
            var name = $"{work}, {_setting}";
            if (Row.IsChosen(name))
                Row.Measure(name, target, race(_shared.Value));
        }

        public void Dispose()
        {
            if (_shared.IsValueCreated)
                _shared.Value.Dispose();
        }
    }
}
