#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Tally.Native
{
    /// <summary>
    /// Keeps one world's callbacks alive. Following a weak handle costs Mono more than a whole write, so a thread notes
    /// the table of the world that it is calling, and callbacks are looked for there first.
    /// </summary>
    internal sealed class CallbackTable
    {
        [ThreadStatic]
        private static CallbackTable? _ofCaller;

        private readonly ulong _world;
        private readonly Stack<int> _free = new();
        private Callback?[] _slots = Array.Empty<Callback>();
        private int _used;

        // Until a callback has run, calls do not pay for noting the table.
        private bool _isInUse;

        public CallbackTable(ulong world) => _world = world;

        /// <summary>Null unless this thread has noted that world's table.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static CallbackTable? OfCaller(ulong world) => _ofCaller is { } table && table._world == world ? table : null;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Callback? At(int slot) => _slots[slot];

        public void NoteUse() => _isInUse = true;

        /// <summary>Must be followed by <see cref="EndCall"/>, or the thread keeps the world alive.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void BeginCall()
        {
            if (_isInUse)
                _ofCaller = this;
        }

        /// <summary>After a nested call, the outer call's remaining callbacks are found by their weak handles.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void EndCall()
        {
            if (_isInUse)
                _ofCaller = null;
        }

        public int Add(Callback callback)
        {
            lock (_free)
            {
                var slot = _free.Count > 0 ? _free.Pop() : _used++;
                if (slot == _slots.Length)
                    Array.Resize(ref _slots, Math.Max(4, slot * 2));
                _slots[slot] = callback;
                return slot;
            }
        }

        public void Remove(int slot)
        {
            lock (_free)
            {
                _slots[slot] = null;
                _free.Push(slot);
            }
        }
    }
}
