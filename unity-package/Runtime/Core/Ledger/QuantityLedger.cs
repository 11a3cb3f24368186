#nullable enable
using System;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <inheritdoc cref="IQuantityLedger"/>
    public sealed unsafe partial class QuantityLedger : DefinedStore, IQuantityLedger
    {
        private readonly Sheet _sheet;

        /// <summary>A ledger with a private world. <see cref="World.Ledger"/> is the one that shares a save.</summary>
        public QuantityLedger() : this(null)
        {
        }

        internal QuantityLedger(World? world) : base(world, StoreKind.Ledger) => _sheet = new Sheet(World, Kind);

        public long Get(string entityId, QuantityId id) => _sheet.Get(entityId, KeyOf(id));

        public long Get(EntityKey entity, QuantityKey id)
        {
            tally_ref who = new(entity.Value), what = new(id.Value);
            long value;
            World.Check(tally_ledger_get(Handle, &who, &what, &value));
            return value;
        }

        public bool TryGet(string entityId, QuantityId id, out long value)
        {
            value = 0;
            return entityId != null && (CachedKey(id) != 0 || IsRegistered(id))
                && _sheet.TryGet(entityId, KeyOf(id), out value);
        }

        public long Add(string entityId, QuantityId id, long delta) =>
            Write(TALLY_STEP_ADD, entityId, 0, KeyOf(id), delta);

        public long Add(EntityKey entity, QuantityKey id, long delta) =>
            Write(TALLY_STEP_ADD, null, entity.Value, id.Value, delta);

        public long Set(string entityId, QuantityId id, long value) =>
            Write(TALLY_STEP_SET, entityId, 0, KeyOf(id), value);

        public long Set(EntityKey entity, QuantityKey id, long value) =>
            Write(TALLY_STEP_SET, null, entity.Value, id.Value, value);

        public bool TrySpend(string entityId, QuantityId id, long amount) => TrySpend(entityId, 0, KeyOf(id), amount);

        public bool TrySpend(EntityKey entity, QuantityKey id, long amount) =>
            TrySpend(null, entity.Value, id.Value, amount);

        public bool Transfer(string fromEntityId, string toEntityId, QuantityId id, long amount)
        {
            var key = KeyOf(id);
            return _sheet.Transfer(fromEntityId, 0, toEntityId, 0, key, World.QuantityNames.Find(key), amount);
        }

        public bool Transfer(EntityKey from, EntityKey to, QuantityKey id, long amount) =>
            _sheet.Transfer(null, from.Value, null, to.Value, id.Value, World.QuantityNames.Find(id.Value), amount);

        /// <summary>Makes a slot untouched, and returns the initial value that it now reads.</summary>
        public long Reset(NameOrKey entity, NameOrKey id) =>
            Write(TALLY_STEP_RESET, entity.Name, entity.Key, id.Key != 0 ? id.Key : KeyOf(id.Name), 0);

        /// <summary>Reads a slot for each pair of entity and id, under one lock. The spans are of one length.</summary>
        public void GetMany(ReadOnlySpan<EntityKey> entities, ReadOnlySpan<QuantityKey> ids, Span<long> results) =>
            World.Check(Batch(TALLY_BATCH_GET, entities, ids, results, results));

        /// <summary>Sets each slot in turn, all or none. Results, if wanted, are the values after clamping.</summary>
        public void SetMany(
            ReadOnlySpan<EntityKey> entities, ReadOnlySpan<QuantityKey> ids, ReadOnlySpan<long> values,
            Span<long> results = default) => World.Check(Batch(TALLY_BATCH_SET, entities, ids, values, results));

        public void AddMany(
            ReadOnlySpan<EntityKey> entities, ReadOnlySpan<QuantityKey> ids, ReadOnlySpan<long> deltas,
            Span<long> results = default) => World.Check(Batch(TALLY_BATCH_ADD, entities, ids, deltas, results));

        /// <summary>Takes every amount or none, and says which.</summary>
        public bool TrySpendMany(ReadOnlySpan<EntityKey> entities, ReadOnlySpan<QuantityKey> ids, ReadOnlySpan<long> amounts) =>
            World.CheckUnlessDeclined(Batch(TALLY_BATCH_SPEND, entities, ids, amounts, default));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private long Write(uint verb, string? name, long key, long id, long operand)
        {
            _sheet.Write(verb, name, key, id, World.QuantityNames.Find(id), ref operand);
            return operand;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool TrySpend(string? name, long key, long id, long amount) =>
            _sheet.Write(TALLY_STEP_SPEND, name, key, id, World.QuantityNames.Find(id), ref amount)
                == TALLY_WRITTEN_DONE;

        private int Batch(
            uint verb, ReadOnlySpan<EntityKey> entities, ReadOnlySpan<QuantityKey> ids, ReadOnlySpan<long> amounts,
            Span<long> results)
        {
            var count = entities.Length;
            if (ids.Length != count || amounts.Length != count || (!results.IsEmpty && results.Length != count))
                throw new ArgumentException($"The spans of a batch must all have the same length, {count}.");
            fixed (void* who = entities, what = ids)
            fixed (long* given = amounts, taken = results)
                return tally_ledger_batch(Handle, verb, (ulong*)who, (ulong*)what, given, taken, (uint)count);
        }
    }
}
