#nullable enable
using System;
using System.Collections.Generic;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class World
    {
        /// <summary>What loads could not place, in one store or all, and under one id or any.</summary>
        public IReadOnlyList<KeptEntry> GetKeptAside(StoreKind store = StoreKind.World, string? id = null) =>
            KeptAside(store, id, take: false);

        /// <summary>Like <see cref="GetKeptAside"/>, and removes the entries from the world.</summary>
        public IReadOnlyList<KeptEntry> TakeKeptAside(StoreKind store = StoreKind.World, string? id = null) =>
            KeptAside(store, id, take: true);

        /// <summary>Drops the entries and sections that loads have kept aside, and counts them.</summary>
        public long Purge()
        {
            ulong count;
            Check(tally_world_purge(Handle, &count));
            return (long)count;
        }

        /// <summary>
        /// Starts a new game that keeps the ids, flags and sections under these prefixes. <c>meta</c> keeps itself and
        /// <c>meta.deaths</c>, but not <c>metal</c>.
        /// </summary>
        public void ResetKeeping(params string[] prefixes)
        {
            using var pins = new Pins();
            var texts = pins.Texts(prefixes ?? throw new ArgumentNullException(nameof(prefixes)), out var count);
            Consumption.Flush(StoreKind.World);
            Check(tally_world_reset_keeping(Handle, texts, count));
            Consumption.Refresh(StoreKind.World);
        }

        private KeptEntry[] KeptAside(StoreKind store, string? id, bool take)
        {
            using var pins = new Pins();
            var text = pins.Text(id);
            var wanted = id == null ? null : &text;
            tally_kept_list list;
            Check(take
                ? tally_kept_aside_take(Handle, (uint)store, wanted, &list)
                : tally_kept_aside_list(Handle, (uint)store, wanted, &list));
            return LentArray.Take(list.buffer, list.entries, list.count, kept => new KeptEntry(kept));
        }
    }
}
