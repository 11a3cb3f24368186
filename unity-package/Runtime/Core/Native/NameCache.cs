#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tally.Native
{
    internal static class Tag
    {
        /// <summary>Small, and different for each live name of one kind in a world.</summary>
        public static int Index(ulong tagOrKey) => (int)(tagOrKey & 0xFFFFFF);
    }

    /// <summary>
    /// The strings of one kind of name in one world, so that callbacks make each only once. Reading takes no lock: an
    /// entry's tag only ever rises, so one that is the same before and after its value was read belongs to that value.
    /// </summary>
    internal sealed unsafe class NameCache
    {
        private readonly object _writing = new();
        private Entry[] _entries = Array.Empty<Entry>();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public string Name(tally_named* named) => Find(named->tag) as string ?? AddName(named);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public QuantityId Id(tally_named* named) => QuantityId.Of(Find(named->tag) as Spelling ?? AddSpelling(named));

        /// <summary>For after a registration, which may spell an id anew under the same tag.</summary>
        public void Clear()
        {
            lock (_writing)
                _entries = Array.Empty<Entry>();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private object? Find(ulong tag)
        {
            var entries = _entries;
            var index = Tag.Index(tag);
            if ((uint)index >= (uint)entries.Length)
                return null;
            ref var entry = ref entries[index];
            if (Volatile.Read(ref entry.Tag) != tag)
                return null;
            var value = Volatile.Read(ref entry.Value);
            return Volatile.Read(ref entry.Tag) == tag ? value : null;
        }

        private string AddName(tally_named* named) => Add(named->tag, named->name.ToString());

        private Spelling? AddSpelling(tally_named* named) => Add(named->tag, Spelling.Of(named->name.ToString()));

        private T Add<T>(ulong tag, T value) where T : class?
        {
            var index = Tag.Index(tag);
            lock (_writing)
            {
                if (index >= _entries.Length)
                    Array.Resize(ref _entries, Math.Max(index + 1, _entries.Length * 2));
                ref var entry = ref _entries[index];
                if (entry.Tag < tag)
                {
                    Volatile.Write(ref entry.Value, null);
                    Volatile.Write(ref entry.Tag, tag);
                    Volatile.Write(ref entry.Value, value);
                }
            }
            return value;
        }

        private struct Entry
        {
            public ulong Tag;
            public object? Value;
        }
    }
}
