#nullable enable
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tally
{
    /// <summary>A string's own hash takes several times as long, above all on Mono.</summary>
    internal static unsafe class NameHash
    {
        private const ulong Odd = 0x9E3779B97F4A7C15;

        // Differs between runs, so that nobody can prepare names that collide.
        private static readonly ulong Seed = (ulong)System.Guid.NewGuid().GetHashCode();

        public static int Of(string name)
        {
            var length = name.Length;
            var hash = Seed + (uint)length;
            fixed (char* text = name)
            {
                var at = 0;
                for (; at + 4 < length; at += 4)
                    hash = Mix(hash, ((Four*)(text + at))->Bits);
                if (length >= 4)
                    hash = Mix(hash, ((Four*)(text + length - 4))->Bits);
                for (; length < 4 && at < length; at++)
                    hash = Mix(hash, text[at]);
            }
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
