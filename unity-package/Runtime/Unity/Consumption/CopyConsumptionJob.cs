#nullable enable
using Unity.Collections;
using Unity.Jobs;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Hands the staged amounts to the library, runs its update, and reads the new rates back. The arithmetic is the
    /// library's, so Burst would have nothing to speed up.
    /// </summary>
    internal unsafe struct CopyConsumptionJob : IJob
    {
        public ulong World;

        /// <summary>How far to move the clock, or 0 to update and leave it alone.</summary>
        public ulong Ticks;

        public NativeArray<int> Accumulator;
        public NativeArray<int> Consumptions;

        public void Execute()
        {
            fixed (int* staged = Accumulator.AsSpan(), rates = Consumptions.AsSpan())
            {
                // This fails only if the world has ended, and then there is nothing to update.
                if (tally_consumption_add_all(World, staged, (uint)Accumulator.Length) != TALLY_OK)
                    return;
                Accumulator.AsSpan().Clear();
                ulong updates;
                _ = Ticks == 0 ? tally_consumption_update(World) : tally_consumption_advance(World, Ticks, &updates);
                // If a resource was registered meanwhile the array is too short, and the system is about to replace it.
                uint count;
                _ = tally_consumption_read_all(World, null, rates, (uint)Consumptions.Length, &count);
            }
        }
    }
}
