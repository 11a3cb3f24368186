#nullable enable
using System;
using System.Collections.Generic;
using Tally.Native;

namespace Tally
{
    /// <summary>What a load menu shows of a slot. It is saved in the slot's own file.</summary>
    public sealed unsafe class SlotHeader
    {
        public SlotHeader(string title = "") => Title = title;

        internal SlotHeader(tally_slot_header native)
        {
            (Title, Thumbnail) = (native.title.ToString(), native.thumbnail.ToBytes());
            // Another host may have written a time that has no DateTimeOffset.
            var (first, last) = (DateTimeOffset.MinValue, DateTimeOffset.MaxValue);
            var time = Math.Clamp(native.saved_at, first.ToUnixTimeMilliseconds(), last.ToUnixTimeMilliseconds());
            SavedAt = time == 0 ? null : DateTimeOffset.FromUnixTimeMilliseconds(time);
            for (var i = 0; i < native.field_count; i++)
                Fields[native.fields[i].name.ToString()] = native.fields[i].value.ToFlag();
        }

        public string Title { get; set; }

        /// <summary>
        /// A save takes null for the present time. In a list, it is null if the header is unreadable.
        /// </summary>
        public DateTimeOffset? SavedAt { get; set; }

        /// <summary>The game's own facts, such as the chapter or the time played.</summary>
        public IDictionary<string, FlagValue> Fields { get; } =
            new SortedDictionary<string, FlagValue>(StringComparer.Ordinal);

        /// <summary>An image, in any encoding that the game chooses.</summary>
        public byte[] Thumbnail { get; set; } = Array.Empty<byte>();

        internal tally_slot_header ToNative(Pins pins, int rotation) => new()
        {
            size = (uint)sizeof(tally_slot_header),
            rotation = (uint)rotation,
            title = pins.Text(Title ?? ""),
            saved_at = SavedAt?.ToUnixTimeMilliseconds() ?? 0,
            fields = pins.Fields(Fields, out var fieldCount),
            field_count = fieldCount,
            thumbnail = pins.Bytes(Thumbnail),
        };
    }
}
