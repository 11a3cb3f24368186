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
            var mayUpdate = dayLength > 0 && Consumption.MayUpdateStaged(elapsed / dayLength);
            if (mayUpdate)
                Consumption.Flush(StoreKind.Consumption);
            RunClock(elapsed, dayLength, null);
            if (mayUpdate)
                Consumption.Refresh(StoreKind.Consumption);
        }

        /// <summary>Returns the whole ticks that passed, for the caller to give to consumption.</summary>
        internal long AdvanceAndDefer(double elapsed, double dayLength)
        {
            ulong ticks;
            RunClock(elapsed, dayLength, &ticks);
            return (long)ticks;
        }

        private void RunClock(double elapsed, double dayLength, ulong* deferredTicks)
        {
            using var reading = Attributes.BeginReading();
            Check(tally_world_advance(Handle, elapsed, dayLength, deferredTicks));
            Advanced?.Invoke(elapsed);
        }
    }
}
