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
        // The arrays are replaced, never edited, so an event walks one without a lock.
        private readonly ConcurrentDictionary<Type, Membership[]> _members = new();
        private readonly List<(Membership Member, IEventManager To)> _handedOver = new();

        public void AddListener<T>(IEventListener<T> listener) where T : GameEvent
        {
            var added = Membership.Of(listener);
            lock (_members)
            {
                var members = MembersFor<T>();
                if (members.Any(member => member.Is(listener)))
                    return;
                added.Owner = HandlerOwner.Watch(listener, () => RemoveListener(listener));
                _members[typeof(T)] = members.Append(added).ToArray();
            }
        }

        public void RemoveListener<T>(IEventListener<T> listener) where T : GameEvent
        {
            IEventManager? successor;
            lock (_members)
            {
                var members = MembersFor<T>();
                foreach (var member in members.Where(member => member.Is(listener)))
                    member.HasEnded = true;
                _members[typeof(T)] = members.Where(member => !member.HasEnded).ToArray();
                successor = _handedOver.Find(each => each.Member.Is(listener)).To;
                _handedOver.RemoveAll(each => each.Member.Is(listener));
            }
            successor?.RemoveListener(listener);
        }

        public void TriggerEvent<T>(T evt) where T : GameEvent
        {
            foreach (var member in MembersFor<T>())
            {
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

        /// <summary>Moves the listeners to its replacement. They can still leave through this manager.</summary>
        internal void HandOverTo(IEventManager next)
        {
            List<Membership> moving;
            lock (_members)
            {
                moving = _members.Values.SelectMany(members => members).ToList();
                _members.Clear();
                _handedOver.AddRange(moving.Select(member => (member, next)));
            }
            moving.ForEach(member => member.Join(next));
        }

        private Membership[] MembersFor<T>() =>
            _members.TryGetValue(typeof(T), out var members) ? members : Array.Empty<Membership>();
    }
}
