#nullable enable
using System;
using Tally.Native;

namespace Tally
{
    /// <summary>
    /// The ids that effects give as their modifiers' sources, so that a read makes no string. The library gives
    /// them as UTF-8, so each thread has a table from those bytes to the string.
    /// </summary>
    internal sealed unsafe class EffectSources
    {
        /// <summary>Bounds the memory of a program that goes on making up ids.</summary>
        private const int MostSlots = 1 << 16;

        private (byte[]? Bytes, string Id)[] _slots = new (byte[]?, string)[16];
        private int _count;

        public string? Find(tally_text* source)
        {
            if (source->length == 0)
                return null;
            var hash = source->length;
            for (var i = 0; i < source->length; i++)
                hash = (hash * 31) + source->data[i];
            for (; ; hash++)
            {
                ref var slot = ref _slots[hash & (_slots.Length - 1)];
                if (slot.Bytes == null)
                    return Add(ref slot, source);
                if (Matches(slot.Bytes, source))
                    return slot.Id;
            }
        }

        // A loop, because spans cost Mono more than these few bytes do.
        private static bool Matches(byte[] bytes, tally_text* source)
        {
            if (bytes.Length != source->length)
                return false;
            var same = 0;
            while (same < bytes.Length && bytes[same] == source->data[same])
                same++;
            return same == bytes.Length;
        }

        private string Add(ref (byte[]? Bytes, string Id) slot, tally_text* source)
        {
            slot = (source->ToBytes(), source->ToString());
            // Growing empties the table. Ids that are still in use are added again when they are next seen.
            if (++_count * 2 > _slots.Length)
                (_slots, _count) = (new (byte[]?, string)[Math.Min(_slots.Length * 4, MostSlots)], 0);
            return slot.Id;
        }
    }
}
