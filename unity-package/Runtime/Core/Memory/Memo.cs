#nullable enable
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Tally.Native;

namespace Tally
{
    /// <summary>A <see cref="tally_memo"/>: a flag's value or a row's address, which only the library writes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Memo
    {
        public long Stamp;
        public long Bits;

        /// <summary>
        /// A 32-bit runtime may place a memo where it cannot be written atomically. It is then left stale.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static tally_memo* IfAligned(Memo* pinned) =>
            sizeof(void*) == 8 || (uint)pinned % sizeof(long) == 0 ? (tally_memo*)pinned : null;
    }
}
