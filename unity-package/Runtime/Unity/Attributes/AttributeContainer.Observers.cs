#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    public sealed partial class AttributeContainer
    {
        private readonly List<Follower> _followers = new();

        /// <summary>
        /// Gives a base now and whenever it differs, and again when the container takes another id. It ends with the
        /// container or with the handler's object. An attribute that is not registered yet waits until it is.
        /// </summary>
        public IDisposable ObserveBase(string attributeId, Action<float> handler)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            return Follow((world, id) => world.Attributes.ObserveBase(id, attributeId, handler));
        }

        /// <summary>Keeps a subscription to whichever entity the container has, in that entity's world.</summary>
        internal IDisposable Follow(Func<World, string, IDisposable?> subscribe)
        {
            TryJoin();
            CatchUp();
            _followers.RemoveAll(each => each.HasEnded);
            var follower = new Follower(subscribe);
            follower.MoveTo(_claim);
            _followers.Add(follower);
            // The handler has run, and may have moved the container.
            follower.MoveTo(_claim);
            return follower;
        }

        // A copy, since handlers run.
        private void MoveFollowers() => Array.ForEach(_followers.ToArray(), follower => follower.MoveTo(_claim));

        private sealed class Follower : IDisposable
        {
            private Func<World, string, IDisposable?>? _subscribe;
            private EntityClaim? _claim;
            private IDisposable? _subscription;

            public Follower(Func<World, string, IDisposable?> subscribe) => _subscribe = subscribe;

            public bool HasEnded => _subscribe == null;

            public void MoveTo(EntityClaim? claim)
            {
                if (claim == _claim)
                    return;
                _subscription?.Dispose();
                (_claim, _subscription) = (claim, null);
                var subscription = claim == null ? null : _subscribe?.Invoke(claim.Store.World, claim.Id);
                if (HasEnded || claim != _claim)
                {
                    subscription?.Dispose();
                    return;
                }
                _subscription = subscription;
                if (subscription is Subscriber subscriber)
                    subscriber.Dropped = Dispose;
            }

            public void Dispose()
            {
                _subscribe = null;
                MoveTo(null);
            }
        }
    }
}
