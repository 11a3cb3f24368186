#nullable enable
using System;
using System.Collections.Generic;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>What differs between two snapshots or two saves.</summary>
    public sealed unsafe class StateDiff
    {
        internal StateDiff(tally_diff native)
        {
            Total = (long)native.total;
            Differences = LentArray.Take(native.buffer, native.differences, native.count, it => new Difference(it));
        }

        /// <summary>By store, entity, id and field, up to the limit.</summary>
        public IReadOnlyList<Difference> Differences { get; }

        /// <summary>How many there are, listed or not.</summary>
        public long Total { get; }

        /// <summary>Needs no world and no definitions. A limit of 0 lists all.</summary>
        public static StateDiff OfSaves(string oldSave, string newSave, int limit = 0)
        {
            fixed (char* before = oldSave, after = newSave)
                return OfSaves(new tally_text(before, oldSave), new tally_text(after, newSave), limit);
        }

        /// <summary>Each may be JSON or compact.</summary>
        public static StateDiff OfSaves(ReadOnlySpan<byte> oldSave, ReadOnlySpan<byte> newSave, int limit = 0)
        {
            fixed (byte* before = oldSave, after = newSave)
                return OfSaves(new tally_text(before, oldSave.Length), new tally_text(after, newSave.Length), limit);
        }

        internal static uint Limit(int limit) => limit >= 0
            ? (uint)limit
            : throw new ArgumentOutOfRangeException(nameof(limit), limit, "A limit cannot be negative.");

        private static StateDiff OfSaves(tally_text oldSave, tally_text newSave, int limit)
        {
            Library.Require();
            tally_diff diff;
            Errors.Check(tally_save_diff(&oldSave, &newSave, Limit(limit), &diff));
            return new StateDiff(diff);
        }
    }
}
