#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;

namespace Tally
{
    /// <summary>
    /// A bounded cache of what is known under each name. A game mostly passes the same string object each time, so that
    /// is looked up by its address, with no character read. The text decides only if that misses, as it does after the
    /// collector has moved the string. Finding takes no lock. A find that races a change may miss, which costs only time.
    /// </summary>
    internal unsafe class NameTable<T> where T : KnownName
    {
        private const int MostNames = 1 << 18;
        private const int MostUnheldNames = 1 << 13;

        // So sparse that the first slot is nearly always the right one.
        private const int SlotsPerName = 4;

        // Twice as sparse by address, and more so for a few ids: one that shares its place slows a good part of all calls.
        private const int FewestPlaces = 1024;

        /// <summary>How many slots a string is looked for in, from the place that its address gives.</summary>
        private const int Probes = 4;

        /// <summary>
        /// A full table turns this many names away, and then starts afresh with those in use by then.
        /// </summary>
        private const int RefusalsWhenFull = 1 << 22;

        private readonly object _writing = new();
        private volatile T?[] _slots = new T?[1];
        private T?[] _byAddress = new T?[1];
        private int _count;
        private int _refusalsLeft;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T? Find(string? name)
        {
            var byAddress = _byAddress;
            int place;
            // Few strings take under 32 bytes, so neighbours get different places.
            fixed (char* text = name)
                place = (int)((uint)text >> 5);
            var first = byAddress[place & (byAddress.Length - 1)];
            return first is not null && (object)first.Instance == name ? first : FindElsewhere(name, place);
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
                if (FindByText(added.Name) is { } earlier)
                    return earlier;
                if (_count >= _slots.Length / SlotsPerName)
                    Refill(Survivors());
                Place(added, _slots);
                _count++;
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

        [MethodImpl(MethodImplOptions.NoInlining)]
        private T? FindElsewhere(string? name, int place)
        {
            var byAddress = _byAddress;
            var mask = byAddress.Length - 1;
            for (var at = place + 1; at < place + Probes; at++)
            {
                if (byAddress[at & mask] is { } later && (object)later.Instance == name)
                    return later;
            }
            if (name is null || FindByText(name) is not { } known)
                return null;
            // Only a string that comes twice is worth a slot. One that is built for each call would push others out.
            if (known.LastMiss == place)
            {
                (known.Instance, known.Place) = (name, place);
                byAddress[FreeSlot(byAddress, known) & mask] = known;
            }
            known.LastMiss = place;
            return known;
        }

        /// <summary>Finds a slot that is empty, or whose name has moved. If all are taken, it reuses the first.</summary>
        private static int FreeSlot(T?[] byAddress, T known)
        {
            var mask = byAddress.Length - 1;
            for (var at = known.Place; at < known.Place + Probes; at++)
            {
                if (byAddress[at & mask] is not { } held || held == known || ((at - held.Place) & mask) >= Probes)
                    return at;
            }
            return known.Place;
        }

        private T? FindByText(string name)
        {
            var (slots, hash) = (_slots, NameHash.Of(name));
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
            // The newest tag of each index. Where two indexes collide here, one of them keeps its stale names.
            var newest = new long[_slots.Length];
            var (all, unheld) = (new List<T>(_count), 0);
            foreach (var known in _slots)
            {
                if (known is null)
                    continue;
                all.Add(known);
                var tag = known.Tag;
                ref var other = ref newest[Tag.Index(tag) & (newest.Length - 1)];
                unheld += tag == 0 ? 1 : 0;
                other = Math.Max(other, tag);
            }
            all.RemoveAll(known =>
            {
                var tag = known.Tag;
                var other = newest[Tag.Index(tag) & (newest.Length - 1)];
                return tag == 0 ? unheld > MostUnheldNames : other > tag && Tag.Index(other) == Tag.Index(tag);
            });
            return all;
        }

        private void Refill(List<T> kept)
        {
            var room = 64;
            while (room < MostNames && room < kept.Count * 3 / 2)
                room *= 2;
            var slots = new T?[room * SlotsPerName];
            kept.ForEach(known => Place(known, slots));
            (_count, _slots, _byAddress) = (kept.Count, slots, new T?[Math.Max(FewestPlaces, 2 * slots.Length)]);
            Volatile.Write(ref _refusalsLeft, kept.Count > MostNames * 3 / 4 ? RefusalsWhenFull : 0);
        }

        private static void Place(T known, T?[] slots)
        {
            var at = known.Hash;
            while (slots[at & (slots.Length - 1)] != null)
                at++;
            Volatile.Write(ref slots[at & (slots.Length - 1)], known);
        }
    }
}
