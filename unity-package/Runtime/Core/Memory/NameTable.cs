#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;

namespace Tally
{
    /// <summary>
    /// A bounded cache of what is known under each name. Finding takes no lock, and compares references before it
    /// compares text. A find that races a change may miss, which costs only time.
    /// </summary>
    internal unsafe class NameTable<T> where T : KnownName
    {
        private const int MostNames = 1 << 18;
        private const int MostUnheldNames = 1 << 13;

        // So sparse that the first slot is nearly always the right one.
        private const int SlotsPerName = 4;

        /// <summary>
        /// A full table turns this many names away, and then starts afresh with those in use by then.
        /// </summary>
        private const int RefusalsWhenFull = 1 << 22;

        /// <summary>How many names may share one sample before whole names are hashed.</summary>
        private const int MostTwins = 4;

        private readonly object _writing = new();
        private volatile T?[] _slots = new T?[1];
        private int _count;
        private int _twins;
        private int _refusalsLeft;
        private bool _hashesWholeNames;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T? Find(string? name)
        {
            if (name is null)
                return null;
            var slots = _slots;
            int hash;
            fixed (char* text = name)
                hash = _hashesWholeNames ? NameHash.OfWhole(text, name.Length) : NameHash.OfSample(text, name.Length);
            var first = slots[hash & (slots.Length - 1)];
            return first is not null && (object)first.Name == name ? first : Search(slots, name, hash);
        }

        public int Count => _count;

        /// <summary>Counts a name that is not in the table, and says whether to add it.</summary>
        public bool HasRoom()
        {
            if (Volatile.Read(ref _refusalsLeft) <= 0)
                return true;
            if (Interlocked.Decrement(ref _refusalsLeft) == 0)
            {
                lock (_writing)
                    Refill(new List<T>());
            }
            return false;
        }

        /// <summary>Returns the table's entry for that name, which another thread may have added first.</summary>
        public T Add(T added)
        {
            lock (_writing)
            {
                if (Find(added.Name) is { } earlier)
                    return earlier;
                if (_count >= _slots.Length / SlotsPerName)
                    Refill(Survivors());
                var twins = Place(added, _slots);
                (_count, _twins) = (_count + 1, _twins + twins);
                if (!_hashesWholeNames && (twins >= MostTwins || _twins > MostTwins + _count / 16))
                {
                    _hashesWholeNames = true;
                    Refill(_slots.OfType<T>().ToList());
                }
                return added;
            }
        }

        /// <summary>
        /// After a failed call: forgets a remembered tag that may be the cause, so that it can be tried by name.
        /// </summary>
        public static void ThrowUnlessTagEnded(int status, T? known, long tag)
        {
            if (status != NativeMethods.TALLY_ERROR_INVALID_KEY || known == null || tag == 0)
                Errors.Throw(status);
            known!.Tag = 0;
        }

        private static T? Search(T?[] slots, string name, int hash)
        {
            for (var at = hash; ; at++)
            {
                var known = slots[at & (slots.Length - 1)];
                if (known is null || (known.Hash == hash && known.Name == name))
                    return known;
            }
        }

        /// <summary>
        /// The library gives a freed name's index to the next, so an older tag with the same index has ended.
        /// </summary>
        private List<T> Survivors()
        {
            var all = _slots.OfType<T>().ToList();
            var newest = new Dictionary<int, long>(all.Count);
            var unheld = 0;
            foreach (var known in all)
            {
                var tag = known.Tag;
                if (tag == 0)
                    unheld++;
                else if (!newest.TryGetValue(Tag.Index(tag), out var other) || other < tag)
                    newest[Tag.Index(tag)] = tag;
            }
            all.RemoveAll(known => known.Tag is var tag and not 0
                ? newest.GetValueOrDefault(Tag.Index(tag)) > tag
                : unheld > MostUnheldNames);
            return all;
        }

        private void Refill(List<T> kept)
        {
            var room = 64;
            while (room < MostNames && room < kept.Count * 3 / 2)
                room *= 2;
            var slots = new T?[room * SlotsPerName];
            (_count, _twins) = (kept.Count, kept.Sum(known => Place(known, slots)));
            _slots = slots;
            Volatile.Write(ref _refusalsLeft, kept.Count > MostNames * 3 / 4 ? RefusalsWhenFull : 0);
        }

        /// <summary>Returns how many names with the same hash lie before it.</summary>
        private int Place(T known, T?[] slots)
        {
            var name = known.Name;
            fixed (char* text = name)
                known.Hash = _hashesWholeNames
                    ? NameHash.OfWhole(text, name.Length)
                    : NameHash.OfSample(text, name.Length);
            var (at, twins) = (known.Hash, 0);
            for (; slots[at & (slots.Length - 1)] is { } other; at++)
                twins += other.Hash == known.Hash ? 1 : 0;
            Volatile.Write(ref slots[at & (slots.Length - 1)], known);
            return twins;
        }
    }
}
