#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>
    /// One container's use of an entity. A claim on a saved id is provisional at first, because the container may be
    /// a clone that is about to get its own id, or may clash with another. Its writes are noted so they can be undone.
    /// </summary>
    internal sealed class EntityClaim
    {
        private readonly HandlerList<Action<string, float, float>> _handlers = new();
        private Dictionary<QuantityId, (float? Before, float After)>? _provisionalWrites;

        public EntityClaim(
            AttributeContainer container, ClaimedEntity entity, ComponentChain chain, bool isProvisional) =>
            (Container, Entity, Chain, _provisionalWrites) = (container, entity, chain, isProvisional ? new() : null);

        public AttributeContainer Container { get; }

        public ClaimedEntity Entity { get; }

        public ComponentChain Chain { get; }

        public AttributeStore Store => Entity.Store;

        public string Id => Entity.Id;

        public bool IsProvisional => _provisionalWrites != null;

        /// <summary>Whether an earlier container holds the id too.</summary>
        public bool IsSecond => Entity.Claims[0] != this;

        /// <summary>Makes reads of the entity ask this container's components, and returns its id.</summary>
        public string Attach()
        {
            Entity.ActiveClaim = this;
            return Entity.Attach();
        }

        public float SetBase(string attributeId, float value) =>
            Write(attributeId, value, static (store, entity, id, value) => store.SetBase(entity, id, value));

        public float AddBase(string attributeId, float delta) =>
            Write(attributeId, delta, static (store, entity, id, delta) => store.AddBase(entity, id, delta));

        public float ResetBase(string attributeId) =>
            Write(attributeId, 0, static (store, entity, id, _) => store.ResetBase(entity, id));

        /// <summary>Sets those of the bases that the entity does not have yet. One that is refused is logged.</summary>
        public void SetMissing(IEnumerable<(string Id, float Value)> bases)
        {
            var touched = Store.GetTouched(Id);
            var missing = bases.Where(each => !Has(touched, each.Id) && Store.IsRegistered(each.Id)).ToList();
            if (missing.Count > 0)
                SetEach(missing, each => SetBase(each.Id, each.Value));
        }

        public List<(string Id, float Value)> Bases() =>
            Store.GetTouched(Id).Select(id => (id, Store.GetBase(Id, id))).ToList();

        /// <summary>The bases that it wrote provisionally, and that nothing has changed since.</summary>
        public List<(string Id, float Value)> ProvisionalBases() => _provisionalWrites == null
            ? new()
            : _provisionalWrites.Where(write => Store.GetBase(Id, write.Key) == write.Value.After)
                .Select(write => (write.Key.Value, write.Value.After)).ToList();

        public void Confirm() => _provisionalWrites = null;

        public void UndoProvisionalWrites()
        {
            // The earlier bases were within the bounds that the first container's gear gives.
            (Entity.ActiveClaim, Entity.ProvisionalWriter) = (Entity.Claims[0], this);
            SetEach(ProvisionalBases(), each => _ = _provisionalWrites![each.Id].Before is { } before
                ? Store.SetBase(Id, each.Id, before)
                : Store.ResetBase(Id, each.Id));
            Entity.ProvisionalWriter = null;
            Confirm();
        }

        public void Listen(Action<string, float, float>? handlers) => _handlers.Add(handlers, handler =>
            Store.Relay(handler, change =>
            {
                if (Entity.ProvisionalWriter == null || Entity.ProvisionalWriter == this)
                    handler(change.Id, change.OldValue, change.NewValue);
            }, Id));

        public void StopListening(Action<string, float, float>? handlers) => _handlers.Remove(handlers);

        public Action<string, float, float>? TakeHandlers() => _handlers.RemoveAll();

        private static bool Has(IReadOnlyList<string> ids, QuantityId wanted)
        {
            for (var i = 0; i < ids.Count; i++)
            {
                if (wanted == ids[i])
                    return true;
            }
            return false;
        }

        private float Write(string id, float operand, Func<AttributeStore, string, string, float, float> write)
        {
            if (_provisionalWrites is not { } writes)
                return write(Store, Entity.Attach(), id, operand);
            var present = Store.GetBase(Id, id);
            // Undoing goes back to the value from before this claim's first write.
            var before = writes.TryGetValue(id, out var earlier) && earlier.After == present
                ? earlier.Before
                : Has(Store.GetTouched(Id), id) ? present : null;
            var outer = Entity.ProvisionalWriter;
            Entity.ProvisionalWriter = IsSecond ? this : outer;
            try
            {
                var after = write(Store, Entity.Attach(), id, operand);
                writes[id] = (before, after);
                return after;
            }
            finally
            {
                Entity.ProvisionalWriter = outer;
            }
        }

        /// <summary>Sets bounds first, or the old maxHealth would clamp the new health.</summary>
        private void SetEach(IEnumerable<(string Id, float Value)> bases, Action<(string Id, float Value)> set)
        {
            // A replica gets the bases that the server's containers set.
            if (Store.World.IsReplica)
                return;
            foreach (var each in bases.OrderBy(each => Store.WriteOrder(each.Id)))
                Refusal.Log(() => set(each), $"Tally did not set '{each.Id}' of '{Id}'", Container);
        }
    }
}
