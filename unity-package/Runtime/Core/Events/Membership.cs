#nullable enable
using System;

namespace Tally
{
    /// <summary>A listener with its event type, so that code without that type can move it between managers.</summary>
    internal abstract class Membership
    {
        /// <summary>Set when it leaves, for an event that is already on its way.</summary>
        public volatile bool HasEnded;

        protected Membership(object target, Type eventType) => (Target, EventType) = (target, eventType);

        public object Target { get; }

        public Type EventType { get; }

        /// <summary>Rises in order of joining, so that an event passes over those that joined during it.</summary>
        public long Number { get; set; }

        /// <summary>Among its <see cref="Members"/>.</summary>
        public int Position { get; set; }

        public HandlerOwner? Owner { get; set; }

        public static Membership Of<T>(IEventListener<T> listener) where T : GameEvent =>
            new Typed<T>(listener ?? throw new ArgumentNullException(nameof(listener)));

        public bool Is<T>(IEventListener<T>? target) where T : GameEvent => Target == target && EventType == typeof(T);

        public abstract void Hear(GameEvent evt);

        public abstract void Join(IEventManager events);

        public abstract void Leave(IEventManager events);

        private sealed class Typed<T> : Membership where T : GameEvent
        {
            // Casting to a variant interface is slow, so it is kept with its type.
            private readonly IEventListener<T> _listener;

            public Typed(IEventListener<T> target) : base(target, typeof(T)) => _listener = target;

            public override void Hear(GameEvent evt) => _listener.OnGameEvent((T)evt);

            public override void Join(IEventManager events) => events.AddListener(_listener);

            public override void Leave(IEventManager events) => events.RemoveListener(_listener);
        }
    }
}
