#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>
    /// Calls listeners in the order they were added, without allocating. One removed during an event is not called;
    /// one added during it hears only later events. An exception goes to <see cref="TallyLog"/> and stops nobody.
    /// </summary>
    public sealed class EventManager : IEventManager
    {
        private readonly ConcurrentDictionary<Type, Members> _members = new();
        private readonly List<(Membership Member, IEventManager To)> _handedOver = new();

        public void AddListener<T>(IEventListener<T> listener) where T : GameEvent
        {
            var added = Membership.Of(listener);
            lock (_members)
            {
                if (_members.GetOrAdd(typeof(T), _ => new Members()).TryAdd(added))
                    added.Owner = HandlerOwner.Watch(listener, () => RemoveListener(listener));
            }
        }

        public void RemoveListener<T>(IEventListener<T> listener) where T : GameEvent
        {
            IEventManager? successor;
            lock (_members)
            {
                if (listener != null && _members.TryGetValue(typeof(T), out var members))
                    members.Remove(listener);
                successor = _handedOver.Find(each => each.Member.Is(listener)).To;
                _handedOver.RemoveAll(each => each.Member.Is(listener));
            }
            successor?.RemoveListener(listener!);
        }

        public void TriggerEvent<T>(T evt) where T : GameEvent
        {
            if (_members.TryGetValue(typeof(T), out var members))
                members.Tell(evt);
        }

        /// <summary>Moves the listeners to its replacement. They can still leave through this manager.</summary>
        internal void HandOverTo(IEventManager next)
        {
            List<Membership> moving;
            lock (_members)
            {
                moving = _members.Values.SelectMany(members => members.Present).ToList();
                _members.Clear();
                _handedOver.AddRange(moving.Select(member => (member, next)));
            }
            moving.ForEach(member => member.Join(next));
        }
    }
}
