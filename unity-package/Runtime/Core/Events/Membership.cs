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

        public HandlerOwner? Owner { get; set; }

        public static Membership Of<T>(IEventListener<T> listener) where T : GameEvent =>
            new Typed<T>(listener ?? throw new ArgumentNullException(nameof(listener)));

        public bool Is<T>(IEventListener<T> target) where T : GameEvent => Target == target && EventType == typeof(T);

        public abstract void Join(IEventManager events);

        public abstract void Leave(IEventManager events);

        private sealed class Typed<T> : Membership where T : GameEvent
        {
            public Typed(IEventListener<T> target) : base(target, typeof(T))
            {
            }

            public override void Join(IEventManager events) => events.AddListener((IEventListener<T>)Target);

            public override void Leave(IEventManager events) => events.RemoveListener((IEventListener<T>)Target);
        }
    }
}
