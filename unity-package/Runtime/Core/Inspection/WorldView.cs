#nullable enable
using System.Collections.Generic;
using Tally.Native;

namespace Tally
{
    /// <summary>The rows and recent changes that a live view draws.</summary>
    public sealed unsafe class WorldView
    {
        internal WorldView(tally_view native)
        {
            using var owner = new Lent(native.buffer);
            Rows = LentArray.Take(0, native.rows, native.row_count, row => new ViewRow(row));
            Recent = LentArray.Take(0, native.recent, native.recent_count, change => new RecentChange(change));
            Total = (long)native.total;
        }

        /// <summary>By store, entity and id.</summary>
        public IReadOnlyList<ViewRow> Rows { get; }

        /// <summary>Newest first.</summary>
        public IReadOnlyList<RecentChange> Recent { get; }

        /// <summary>How many rows match, listed or not.</summary>
        public long Total { get; }
    }
}
