using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Tally.Benchmarks
{
    /// <summary>An id that folds its case and hashes once, when it is made.</summary>
    internal readonly struct BaselineId : IEquatable<BaselineId>
    {
        private readonly string _folded;
        private readonly int _hash;

        public BaselineId(string value)
        {
            _folded = string.Intern(value.Trim().ToLowerInvariant());
            _hash = (int)StableHash.Of(_folded);
        }

        public string Folded => _folded;

        public bool Equals(BaselineId other) => _hash == other._hash && _folded == other._folded;

        public override bool Equals(object? obj) => obj is BaselineId other && Equals(other);

        public override int GetHashCode() => _hash;
    }

    /// <summary>FNV-1a, which unlike a string's own hash is the same in every run.</summary>
    internal static class StableHash
    {
        public static long Of(string text)
        {
            var hash = unchecked((long)0xcbf29ce484222325);
            foreach (var character in text)
                hash = Mix(hash, character);
            return hash;
        }

        public static long Mix(long hash, long next) => (hash ^ next) * 0x100000001b3;
    }

    internal interface IBaselineLedger
    {
        event Action<string, BaselineId, long, long>? Changed;

        long Get(string entityId, BaselineId id);

        long Add(string entityId, BaselineId id, long delta);

        long Set(string entityId, BaselineId id, long value);

        bool TrySpend(string entityId, BaselineId id, long amount);

        bool Transfer(string fromEntityId, string toEntityId, BaselineId id, long amount);
    }

    /// <summary>The ledger that a careful team writes for itself: nested dictionaries, clamps and an event.</summary>
    internal sealed class BaselineLedger : IBaselineLedger
    {
        private readonly Dictionary<BaselineId, (long Initial, long Min, long Max)> _definitions = new();
        private Dictionary<string, Dictionary<BaselineId, long>> _values = new();

        public event Action<string, BaselineId, long, long>? Changed;

        public IEnumerable<(string Entity, string Id, long Value)> Entries =>
            _values.SelectMany(row => row.Value.Select(cell => (row.Key, cell.Key.Folded, cell.Value)));

        public void Register(BaselineId id, long initial, long min, long max) => _definitions[id] = (initial, min, max);

        public long Get(string entityId, BaselineId id) =>
            _values.TryGetValue(entityId, out var row) && row.TryGetValue(id, out var value)
                ? value
                : _definitions[id].Initial;

        public long Add(string entityId, BaselineId id, long delta)
        {
            var (initial, min, max) = _definitions[id];
            var row = Find(entityId, id, initial, out var before);
            return Store(row, entityId, id, before, Math.Clamp(before + delta, min, max));
        }

        public long Set(string entityId, BaselineId id, long value)
        {
            var (initial, min, max) = _definitions[id];
            var row = Find(entityId, id, initial, out var before);
            return Store(row, entityId, id, before, Math.Clamp(value, min, max));
        }

        public bool TrySpend(string entityId, BaselineId id, long amount)
        {
            var (initial, min, _) = _definitions[id];
            var row = Find(entityId, id, initial, out var before);
            if (amount < 0 || before - amount < min)
                return false;
            Store(row, entityId, id, before, before - amount);
            return true;
        }

        public bool Transfer(string fromEntityId, string toEntityId, BaselineId id, long amount)
        {
            var (initial, min, max) = _definitions[id];
            var from = Find(fromEntityId, id, initial, out var payer);
            var to = Find(toEntityId, id, initial, out var payee);
            if (from == to || amount < 0 || payer - amount < min || payee + amount > max)
                return false;
            Store(from, fromEntityId, id, payer, payer - amount);
            Store(to, toEntityId, id, payee, payee + amount);
            return true;
        }

        /// <summary>Replaces the values with a deep copy of another ledger's.</summary>
        public void CopyFrom(BaselineLedger other)
        {
            _values = new Dictionary<string, Dictionary<BaselineId, long>>(other._values.Count);
            foreach (var (entity, row) in other._values)
                _values.Add(entity, new Dictionary<BaselineId, long>(row));
        }

        /// <summary>A sum over the entries, so that equal states give equal hashes with no sorting.</summary>
        public long StateHash()
        {
            var sum = 0L;
            foreach (var (entity, row) in _values)
            {
                var ofEntity = StableHash.Of(entity);
                foreach (var (id, value) in row)
                {
                    var hash = StableHash.Mix(StableHash.Mix(ofEntity, id.GetHashCode()), value);
                    sum += StableHash.Mix(hash, hash >> 32);
                }
            }
            return sum;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private Dictionary<BaselineId, long> Find(string entityId, BaselineId id, long initial, out long value)
        {
            if (!_values.TryGetValue(entityId, out var row))
                _values[entityId] = row = new Dictionary<BaselineId, long>();
            if (!row.TryGetValue(id, out value))
                value = initial;
            return row;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private long Store(Dictionary<BaselineId, long> row, string entityId, BaselineId id, long before, long after)
        {
            if (after != before)
            {
                row[id] = after;
                Changed?.Invoke(entityId, id, before, after);
            }
            return after;
        }
    }
}
