#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;

namespace Tally
{
    /// <summary>One entity's remembered quantities, or its remembered bases.</summary>
    internal sealed unsafe class KnownEntity : KnownName
    {
        /// <summary>The version word of each column.</summary>
        public readonly long* Words;

        /// <summary>By column. It grows by being replaced with an empty one.</summary>
        public Memo[] Memos = Array.Empty<Memo>();

        /// <summary>Only among the attributes.</summary>
        public ReadPlan? Plan;

        public KnownEntity(string name, long* words) : base(name) => Words = words;

        /// <summary>
        /// Brings what a write will stamp into the cache, or releasing the lock would have to wait for it.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Warm(int column)
        {
            var memos = Memos;
            if ((uint)column < (uint)memos.Length)
                _ = Volatile.Read(ref memos[column].Stamp);
            _ = Volatile.Read(ref Words[column & (NativeMethods.TALLY_REMEMBERED_COLUMNS - 1)]);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryRecall(int column, long* everything, out long bits)
        {
            var memos = Memos;
            if ((uint)column >= (uint)memos.Length)
            {
                bits = 0;
                return false;
            }
            ref var memo = ref memos[column];
            var stamp = Atomic.Load(ref memo.Stamp);
            bits = Atomic.Load(ref memo.Bits);
            return VersionWords.Allow(stamp, Words + column, everything);
        }
    }
}
