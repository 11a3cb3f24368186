#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tally
{
    /// <summary>
    /// The listeners to one type of event, in order of joining. An event walks them with no lock, so one that goes
    /// leaves a gap, until there are so many that the array is replaced. Callers lock around every change.
    /// </summary>
    internal sealed class Members : IEqualityComparer<object>
    {
        private readonly Dictionary<object, Membership> _byListener;
        private volatile Membership?[] _inOrder = Array.Empty<Membership>();
        private int _used;
        private long _joined;

        public Members() => _byListener = new(this);

        public IEnumerable<Membership> Present => _inOrder.OfType<Membership>();

        /// <summary>False if its listener is a member already.</summary>
        public bool TryAdd(Membership member)
        {
            if (!_byListener.TryAdd(member.Target, member))
                return false;
            if (_used == _inOrder.Length)
                Compact();
            (member.Number, member.Position) = (_joined + 1, _used);
            Volatile.Write(ref _inOrder[_used++], member);
            Interlocked.Increment(ref _joined);
            return true;
        }

        public void Remove(object listener)
        {
            if (!_byListener.Remove(listener, out var member))
                return;
            (member.HasEnded, _inOrder[member.Position]) = (true, null);
            if (_byListener.Count < _used / 2)
                Compact();
        }

        public void Tell(GameEvent evt)
        {
            var newest = Native.Atomic.Load(ref _joined);
            foreach (var member in _inOrder)
            {
                if (member == null || member.Number > newest)
                    continue;
                try
                {
                    if (!member.HasEnded && member.Owner?.StillLives() != false)
                        member.Hear(evt);
                }
                catch (Exception exception)
                {
                    TallyLog.Report(exception);
                }
            }
        }

        bool IEqualityComparer<object>.Equals(object? left, object? right) => left == right;

        int IEqualityComparer<object>.GetHashCode(object listener) => RuntimeHelpers.GetHashCode(listener);

        private void Compact()
        {
            var compacted = new Membership?[2 * _byListener.Count];
            _used = 0;
            foreach (var member in Present)
                compacted[member.Position = _used++] = member;
            _inOrder = compacted;
        }
    }
}
