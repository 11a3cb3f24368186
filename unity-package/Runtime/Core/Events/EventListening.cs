#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>
    /// Joins and leaves the <see cref="IEventManager"/> in the <see cref="ServiceRegistry"/>. When another is
    /// registered, the listeners move to it.
    /// </summary>
    public static class EventListening
    {
        private static readonly List<Membership> Started = new();
        private static IEventManager? _current;

        /// <exception cref="InvalidOperationException">No event manager is registered.</exception>
        public static void EventStartListening<T>(this IEventListener<T> listener) where T : GameEvent
        {
            var started = Membership.Of(listener);
            started.Join(ServiceRegistry.Get<IEventManager>());
            lock (Started)
            {
                if (Started.Exists(each => each.Is(listener)))
                    return;
                started.Owner = HandlerOwner.Watch(listener, () => listener.EventStopListening());
                Started.Add(started);
            }
        }

        /// <summary>Does nothing if the event manager has already gone, as it may have when a game ends.</summary>
        public static void EventStopListening<T>(this IEventListener<T> listener) where T : GameEvent
        {
            lock (Started)
                Started.RemoveAll(each => each.Is(listener));
            _current?.RemoveListener(listener);
        }

        internal static void MoveTo(IEventManager next)
        {
            IEventManager? former;
            List<Membership> moving;
            lock (Started)
                (former, _current, moving) = (_current, next, new(Started));
            if (former == null || former == next)
                return;
            // Leaving comes first, because the new manager may pass its calls on to the former one.
            moving.ForEach(each => each.Leave(former));
            (former as EventManager)?.HandOverTo(next);
            moving.ForEach(each => each.Join(next));
        }

        internal static void Forget()
        {
            lock (Started)
            {
                Started.Clear();
                _current = null;
            }
        }
    }
}
