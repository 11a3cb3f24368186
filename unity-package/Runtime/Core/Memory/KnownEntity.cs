#nullable enable
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>Where the library mirrors one entity's quantities, or its bases.</summary>
    internal sealed unsafe class KnownEntity : KnownName
    {
        public readonly long* Word;

        /// <summary>Its bits are the address of the row, once there is one.</summary>
        public Memo Row;

        /// <summary>Only among the attributes.</summary>
        public ReadPlan? Plan;

        public KnownEntity(string name, long* word) : base(name) => Word = word;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryRecall(int column, long* everything, out long bits)
        {
            var stamp = Atomic.Load(ref Row.Stamp);
            var row = (long*)Atomic.Load(ref Row.Bits);
            if (row == null || column >= TALLY_REMEMBERED_COLUMNS)
            {
                bits = 0;
                return false;
            }
            bits = Atomic.Load(ref row[column]);
            return VersionWords.Allow(stamp, Word, everything);
        }
    }
}
