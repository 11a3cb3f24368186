#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>
    /// A container's hold on an entity. A new hold on a saved id is on trial: the container may be a clone that is
    /// about to get its own id, or may clash with another, so its writes are noted and can be taken back.
    /// </summary>
    internal sealed class AttributeEntity
    {
        private readonly HandlerList<Action<string, float, float>> _handlers = new();
        private Dictionary<QuantityId, (float? Before, float After)>? _trialWrites;

        public AttributeEntity(AttributeContainer container, EntitySeat seat, OwnerChain chain, bool onTrial) =>
            (Container, Seat, Chain, _trialWrites) = (container, seat, chain, onTrial ? new() : null);

        public AttributeContainer Container { get; }

        public EntitySeat Seat { get; }

        public OwnerChain Chain { get; }

        public AttributeStore Store => Seat.Store;

        public string Id => Seat.Id;

        public bool IsOnTrial => _trialWrites != null;

        /// <summary>Whether an earlier container holds the id too.</summary>
        public bool IsSecond => Seat.Holders[0] != this;

        /// <summary>Makes this container's components answer for the entity, and returns its id.</summary>
        public string Wire()
        {
            Seat.Wearer = this;
            return Seat.Wire();
        }

        public bool HasBase(string attributeId) => Store.GetTouched(Id).Any(id => (QuantityId)id == attributeId);

        public float SetBase(string attributeId, float value) =>
            Write(attributeId, value, static (store, entity, id, value) => store.SetBase(entity, id, value));

        public float AddBase(string attributeId, float delta) =>
            Write(attributeId, delta, static (store, entity, id, delta) => store.AddBase(entity, id, delta));

        public float ResetBase(string attributeId) =>
            Write(attributeId, 0, static (store, entity, id, _) => store.ResetBase(entity, id));

        /// <summary>Sets those of the bases that the entity does not have yet. One that is refused is logged.</summary>
        public void Offer(IEnumerable<(string Id, float Value)> bases) =>
            SetEach(bases.Where(each => !HasBase(each.Id)), each => SetBase(each.Id, each.Value));

        public List<(string Id, float Value)> Bases() =>
            Store.GetTouched(Id).Select(id => (id, Store.GetBase(Id, id))).ToList();

        /// <summary>The bases that this container wrote on trial, and that nothing has changed since.</summary>
        public List<(string Id, float Value)> TrialBases() => _trialWrites == null
            ? new()
            : _trialWrites.Where(write => Store.GetBase(Id, write.Key) == write.Value.After)
                .Select(write => (write.Key.Value, write.Value.After)).ToList();

        public void EndTrial() => _trialWrites = null;

        public void TakeBackTrialWrites()
        {
            // The earlier bases were within the bounds that the first holder's gear gives.
            (Seat.Wearer, Seat.TrialWriter) = (Seat.Holders[0], this);
            SetEach(TrialBases(), each => _ = _trialWrites![each.Id].Before is { } before
                ? Store.SetBase(Id, each.Id, before)
                : Store.ResetBase(Id, each.Id));
            Seat.TrialWriter = null;
            EndTrial();
        }

        public void Listen(Action<string, float, float>? handlers) => _handlers.Add(handlers, handler =>
            Store.Relay(handler, change =>
            {
                if (Seat.TrialWriter == null || Seat.TrialWriter == this)
                    handler(change.Id, change.OldValue, change.NewValue);
            }, Id));

        public void StopListening(Action<string, float, float>? handlers) => _handlers.Remove(handlers);

        public Action<string, float, float>? TakeHandlers() => _handlers.RemoveAll();

        private float Write(string id, float operand, Func<AttributeStore, string, string, float, float> write)
        {
            if (_trialWrites is not { } writes)
                return write(Store, Seat.Wire(), id, operand);
            var present = Store.GetBase(Id, id);
            // Its own earlier write is no value to go back to.
            var before = writes.TryGetValue(id, out var earlier) && earlier.After == present
                ? earlier.Before
                : HasBase(id) ? present : null;
            var outer = Seat.TrialWriter;
            Seat.TrialWriter = IsSecond ? this : outer;
            try
            {
                var after = write(Store, Seat.Wire(), id, operand);
                writes[id] = (before, after);
                return after;
            }
            finally
            {
                Seat.TrialWriter = outer;
            }
        }

        /// <summary>A bound goes before what it bounds, or the old maxHealth would clamp the new health.</summary>
        private void SetEach(IEnumerable<(string Id, float Value)> bases, Action<(string Id, float Value)> set)
        {
            // A replica gets the bases that the server's containers set.
            if (Store.World.IsReplica)
                return;
            foreach (var each in bases.OrderBy(each => BoundDepth(each.Id)))
            {
                try
                {
                    set(each);
                }
                catch (Exception exception) when (exception is ArgumentException or TallyException)
                {
                    UnityConsole.Error($"Tally did not set '{each.Id}' of '{Id}': {exception.Message}", Container);
                }
            }
        }

        private int BoundDepth(string? attributeId)
        {
            if (attributeId == null || !Store.IsRegistered(attributeId))
                return 0;
            var definition = Store.GetDefinition(attributeId);
            return 1 + Math.Max(BoundDepth(definition.Min.AttributeId), BoundDepth(definition.Max.AttributeId));
        }
    }
}
