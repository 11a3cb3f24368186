#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>
    /// A <c>long</c> for each entity and quantity. Only <see cref="TryGet"/> and <see cref="IsRegistered"/> accept an
    /// unregistered id; the others throw an <see cref="ArgumentException"/> that names the nearest registered one.
    /// The members that have a body are optional in an implementation of your own.
    /// </summary>
    public interface IQuantityLedger
    {
        /// <summary>Raised with the entity, the id, the old value and the new one, when a value moves.</summary>
        event Action<string, QuantityId, long, long> Changed;

        /// <exception cref="NotSupportedException">The implementation keeps its values elsewhere.</exception>
        World World => throw new NotSupportedException($"{GetType().Name} does not implement IQuantityLedger.World.");

        /// <summary>The ids in registration order.</summary>
        IReadOnlyList<QuantityId> Registered { get; }

        /// <summary>Adds a quantity or replaces its definition. New bounds apply from the next write.</summary>
        void Register(IQuantityDefinition definition);

        bool IsRegistered(QuantityId id);

        /// <summary>An untouched slot reads its definition's initial value.</summary>
        long Get(string entityId, QuantityId id);

        bool TryGet(string entityId, QuantityId id, out long value);

        /// <summary>Returns the value after saturating and clamping.</summary>
        long Add(string entityId, QuantityId id, long delta);

        /// <summary>Returns the value after clamping. It touches the slot even if the value stays.</summary>
        long Set(string entityId, QuantityId id, long value);

        /// <summary>Takes the whole amount or nothing, and says which.</summary>
        bool TrySpend(string entityId, QuantityId id, long amount) =>
            LedgerDefaults.TrySpend(this, entityId, id, amount);

        /// <summary>Moves the whole amount or nothing, and says which.</summary>
        bool Transfer(string fromEntityId, string toEntityId, QuantityId id, long amount) =>
            LedgerDefaults.Transfer(this, fromEntityId, toEntityId, id, amount);

        /// <summary>A new list of the entity's touched quantities, in registration order.</summary>
        IReadOnlyList<QuantityId> GetTouched(string entityId);

        /// <summary>A new list of every touched value, by entity and then in registration order.</summary>
        IReadOnlyList<(string EntityId, QuantityId Id, long Value)> GetAllTouched();

        /// <summary>
        /// Hears changes with their cause until the result is disposed: all of them, or those of one id or one dotted
        /// prefix, and of one entity.
        /// </summary>
        IDisposable Subscribe(
            Action<QuantityChange> handler, NameOrKey id = default, string? prefix = null,
            NameOrKey entity = default) => LedgerDefaults.Subscribe(this, handler, id, prefix, entity);

        /// <summary>Hears a value go from below the threshold to it or above, and back. Loads never cross.</summary>
        IDisposable SubscribeThreshold(
            QuantityId id, long threshold, Action<QuantityChange> handler, NameOrKey entity = default) =>
            LedgerDefaults.Subscribe(this, handler, id, null, entity, threshold);

        /// <summary>
        /// Gives the value now and whenever it differs, after a load too, until the result is disposed. An id that is
        /// not registered waits until it is.
        /// </summary>
        IDisposable Observe(string entityId, QuantityId id, Action<long> handler) =>
            LedgerDefaults.Observe(this, entityId, id, handler);
    }
}
