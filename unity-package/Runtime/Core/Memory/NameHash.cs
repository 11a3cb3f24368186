#nullable enable
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tally
{
    /// <summary>A string's own hash costs more than a whole remembered read.</summary>
    internal static unsafe class NameHash
    {
        private const ulong Odd = 0x9E3779B97F4A7C15;

        // Differs between runs, so that nobody can prepare names that collide.
        private static readonly ulong Seed = (ulong)System.Guid.NewGuid().GetHashCode();

        /// <summary>Looks at the start, the middle and the last eight characters, with no loop.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int OfSample(char* name, int length)
        {
            var last = length - 4;
            if (last < 0)
                return OfWhole(name, length);
            var beforeLast = (last - 4) & ~((last - 4) >> 31);
            var sum = (((Four*)name)->Bits + (uint)length) * 0xD6E8FEB86659FD93
                + ((Four*)(name + (last >> 1)))->Bits * 0xC2B2AE3D27D4EB4F
                + ((Four*)(name + beforeLast))->Bits * 0x165667B19E3779F9
                + ((Four*)(name + last))->Bits * 0xFF51AFD7ED558CCD;
            return (int)((sum ^ (sum >> 32)) * Odd >> 40);
        }

        public static int OfWhole(char* name, int length)
        {
            var hash = Seed + (uint)length;
            var at = 0;
            for (; at + 4 < length; at += 4)
                hash = Mix(hash, ((Four*)(name + at))->Bits);
            if (length >= 4)
                hash = Mix(hash, ((Four*)(name + length - 4))->Bits);
            for (; length < 4 && at < length; at++)
                hash = Mix(hash, name[at]);
            return (int)(hash * Odd >> 40);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Mix(ulong hash, ulong next)
        {
            var product = (hash ^ next) * Odd;
            return product ^ (product >> 32);
        }

        /// <summary>Four characters. Packed, so that a CPU that minds is not told that they are aligned.</summary>
        [StructLayout(LayoutKind.Sequential, Pack = sizeof(char))]
        private struct Four
        {
            public ulong Bits;
        }
    }
}
