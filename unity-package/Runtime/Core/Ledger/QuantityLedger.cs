#nullable enable
using System;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <inheritdoc cref="IQuantityLedger"/>
    public sealed unsafe partial class QuantityLedger : WorldStore, IQuantityLedger
    {
        /// <summary>A ledger with a private world. <see cref="World.Ledger"/> is the one that shares a save.</summary>
        public QuantityLedger() : this(null)
        {
        }

        internal QuantityLedger(World? world) : base(world, StoreKind.Ledger)
        {
        }

        // Each hot call is written out, since Mono would not inline a shared helper's choice of export away.
        public long Get(string entityId, QuantityId id)
        {
            fixed (char* name = entityId)
            {
                tally_ref who = new(0, name, entityId), what = new(GetKey(id).Value);
                long value;
                World.Check(tally_ledger_get(Handle, &who, &what, &value));
                return value;
            }
        }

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
            if (entityId == null || (CachedKey(id) == 0 && !IsRegistered(id)))
                return false;
            fixed (char* name = entityId)
            {
                tally_ref who = new(0, name, entityId), what = new(GetKey(id).Value);
                long read = 0;
                var status = tally_ledger_get(Handle, &who, &what, &read);
                value = read;
                return !World.CheckUnlessBadName(status);
            }
        }

        public long Add(string entityId, QuantityId id, long delta)
        {
            fixed (char* name = entityId)
            {
                tally_ref who = new(0, name, entityId), what = new(GetKey(id).Value);
                long value;
                World.EndCall(tally_ledger_add(World.BeginCall(), &who, &what, delta, &value));
                return value;
            }
        }

        public long Add(EntityKey entity, QuantityKey id, long delta)
        {
            tally_ref who = new(entity.Value), what = new(id.Value);
            long value;
            World.EndCall(tally_ledger_add(World.BeginCall(), &who, &what, delta, &value));
            return value;
        }

        public long Set(string entityId, QuantityId id, long value)
        {
            fixed (char* name = entityId)
                return Set(new tally_ref(0, name, entityId), new tally_ref(GetKey(id).Value), value);
        }

        public long Set(EntityKey entity, QuantityKey id, long value) =>
            Set(new tally_ref(entity.Value), new tally_ref(id.Value), value);

        public bool TrySpend(string entityId, QuantityId id, long amount)
        {
            fixed (char* name = entityId)
                return TrySpend(new tally_ref(0, name, entityId), new tally_ref(GetKey(id).Value), amount);
        }

        public bool TrySpend(EntityKey entity, QuantityKey id, long amount) =>
            TrySpend(new tally_ref(entity.Value), new tally_ref(id.Value), amount);

        public bool Transfer(string fromEntityId, string toEntityId, QuantityId id, long amount)
        {
            fixed (char* from = fromEntityId, to = toEntityId)
                return Transfer(new tally_ref(0, from, fromEntityId), new tally_ref(0, to, toEntityId), GetKey(id), amount);
        }

        public bool Transfer(EntityKey from, EntityKey to, QuantityKey id, long amount) =>
            Transfer(new tally_ref(from.Value), new tally_ref(to.Value), id, amount);

        /// <summary>Makes a slot untouched, and returns the initial value that it now reads.</summary>
        public long Reset(NameOrKey entity, NameOrKey id)
        {
            fixed (char* entityName = entity.Name, idName = id.Name)
            {
                tally_ref who = new(entity.Key, entityName, entity.Name), what = new(id.Key, idName, id.Name);
                long value;
                World.Check(tally_ledger_reset(Handle, &who, &what, &value));
                return value;
            }
        }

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
        private long Set(tally_ref who, tally_ref what, long value)
        {
            World.EndCall(tally_ledger_set(World.BeginCall(), &who, &what, value, &value));
            return value;
        }

        private bool TrySpend(tally_ref who, tally_ref what, long amount)
        {
            uint spent;
            World.EndCall(tally_ledger_try_spend(World.BeginCall(), &who, &what, amount, &spent));
            return spent != 0;
        }

        private bool Transfer(tally_ref from, tally_ref to, QuantityKey id, long amount)
        {
            var what = new tally_ref(id.Value);
            uint moved;
            World.EndCall(tally_ledger_transfer(World.BeginCall(), &from, &to, &what, amount, &moved));
            return moved != 0;
        }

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
