#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tally.Native
{
    internal static class Tag
    {
        /// <summary>Small, and different for each live name of one kind in a world.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Index(long tagOrKey) => (int)tagOrKey & 0xFFFFFF;
    }

    /// <summary>An object for each name of one kind in one world, so that callbacks make each only once.</summary>
    internal abstract class TagCache<T> where T : class
    {
        private readonly object _writing = new();
        private Entry?[] _entries = Array.Empty<Entry>();

        /// <summary>For after a registration, which may spell an id anew under the same tag.</summary>
        public void Clear()
        {
            lock (_writing)
                _entries = Array.Empty<Entry>();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T? Find(long tag)
        {
            var entries = _entries;
            var index = Tag.Index(tag);
            return (uint)index < (uint)entries.Length && entries[index] is { } entry && entry.Tag == tag
                ? entry.Value
                : null;
        }

        /// <summary>Returns the value. A tag of 0 is not kept.</summary>
        protected T Add(long tag, T value)
        {
            if (tag == 0)
                return value;
            var index = Tag.Index(tag);
            lock (_writing)
            {
                if (index >= _entries.Length)
                    Array.Resize(ref _entries, Math.Max(index + 1, _entries.Length * 2));
                Volatile.Write(ref _entries[index], new Entry(tag, value));
            }
            return value;
        }

        private sealed class Entry
        {
            public readonly long Tag;
            public readonly T Value;

            public Entry(long tag, T value) => (Tag, Value) = (tag, value);
        }
    }
}
