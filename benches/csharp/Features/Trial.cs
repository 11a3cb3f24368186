using System;

namespace Tally.Benchmarks
{
    /// <summary>One feature at one size. A call takes the number of a visit, and returns a checksum.</summary>
    internal sealed class Trial
    {
        public Trial(Func<int, long> ours, Func<int, long>? baseline = null) => (Ours, Baseline) = (ours, baseline);

        public Func<int, long> Ours { get; }

        /// <summary>What a game would write for itself. Its checksums must equal Tally's.</summary>
        public Func<int, long>? Baseline { get; }

        /// <summary>The calls in a round.</summary>
        public int Calls { get; set; } = Scene.Visits;

        /// <summary>The items that one call handles. Its time and its bytes are given for each of them.</summary>
        public int Items { get; set; } = 1;

        /// <summary>Runs after each round, off the clock.</summary>
        public Action? Tidy { get; set; }

        /// <summary>One call that handles many items.</summary>
        public static Trial Whole(int items, Func<long> ours, Func<long>? baseline = null) =>
            new(_ => ours(), baseline == null ? null : _ => baseline()) { Calls = 1, Items = items };
    }
}
