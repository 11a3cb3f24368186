#nullable enable
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tally.Native
{
    /// <summary>
    /// Ordered 64-bit loads and stores that are whole on 32-bit CPUs too, where a volatile one may not be.
    /// </summary>
    internal static unsafe class Atomic
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Load(ref long place) =>
            sizeof(void*) == 8 ? Volatile.Read(ref place) : Interlocked.Read(ref place);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Store(ref long place, long value)
        {
            if (sizeof(void*) == 8)
                Volatile.Write(ref place, value);
            else
                Interlocked.Exchange(ref place, value);
        }
    }
}
