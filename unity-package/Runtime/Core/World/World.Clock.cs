#nullable enable
using System;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class World
    {
        /// <summary>Lets an engine keep a second world's effects in step with this one's.</summary>
        internal Action<double>? Advanced { get; set; }

        /// <summary>
        /// Lets time pass for effects, and for consumption at one day in each <paramref name="dayLength"/>. At 0,
        /// consumption stays where it is. The state is the same however a span is cut into calls.
        /// </summary>
        public void Advance(double elapsed, double dayLength)
        {
            var ticks = AdvanceAndDefer(elapsed, dayLength);
            if (ticks > 0)
                Consumption.Advance(ticks);
        }

        /// <summary>Returns the whole ticks that passed, for the caller to give to consumption.</summary>
        internal long AdvanceAndDefer(double elapsed, double dayLength)
        {
            using var reading = Attributes.BeginReading();
            ulong ticks;
            Check(tally_world_advance(Handle, elapsed, dayLength, &ticks));
            Advanced?.Invoke(elapsed);
            return (long)ticks;
        }
    }
}
