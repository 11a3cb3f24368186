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
    /// An object for each name of one kind in one world, so that callbacks make each only once. Reading takes no lock:
    /// an entry's tag only ever rises, so one that is the same before and after the value was read is that value's.
    /// </summary>
    internal abstract class TagCache<T> where T : class
    {
        private readonly object _writing = new();
        private Entry[] _entries = Array.Empty<Entry>();

        /// <summary>For after a registration, which may spell an id anew under the same tag.</summary>
        public void Clear()
        {
            lock (_writing)
                _entries = Array.Empty<Entry>();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected T? Find(ulong tag)
        {
            var entries = _entries;
            var index = Tag.Index(tag);
            if ((uint)index >= (uint)entries.Length)
                return null;
            ref var entry = ref entries[index];
            if (Volatile.Read(ref entry.Tag) != tag)
                return null;
            var value = entry.Value;
            return Volatile.Read(ref entry.Tag) == tag ? value : null;
        }

        /// <summary>Returns the value. A tag of 0, or one older than the entry's, is not kept.</summary>
        protected T Add(ulong tag, T value)
        {
            var index = Tag.Index(tag);
            lock (_writing)
            {
                if (index >= _entries.Length)
                    Array.Resize(ref _entries, Math.Max(index + 1, _entries.Length * 2));
                ref var entry = ref _entries[index];
                if (entry.Tag < tag)
                {
                    entry.Value = null;
                    Volatile.Write(ref entry.Tag, tag);
                    entry.Value = value;
                }
            }
            return value;
        }

        private struct Entry
        {
            public ulong Tag;
            public volatile T? Value;
        }
    }
}
