using System;
using System.Collections.Generic;

namespace Tally.Tests
{
    /// <summary>A game's decorator, with only the members that the interface requires.</summary>
    internal sealed class OwnLedger : IQuantityLedger
    {
        private readonly IQuantityLedger _inner;

        public OwnLedger(IQuantityLedger inner) => _inner = inner;

        public event Action<string, QuantityId, long, long> Changed
        {
            add => _inner.Changed += value;
            remove => _inner.Changed -= value;
        }

        public IReadOnlyList<QuantityId> Registered => _inner.Registered;

        public void Register(IQuantityDefinition definition) => _inner.Register(definition);
        public bool IsRegistered(QuantityId id) => _inner.IsRegistered(id);
        public long Get(string entityId, QuantityId id) => _inner.Get(entityId, id);
        public bool TryGet(string entityId, QuantityId id, out long value) => _inner.TryGet(entityId, id, out value);
        public long Add(string entityId, QuantityId id, long delta) => _inner.Add(entityId, id, delta);
        public long Set(string entityId, QuantityId id, long value) => _inner.Set(entityId, id, value);
        public IReadOnlyList<QuantityId> GetTouched(string entityId) => _inner.GetTouched(entityId);
        public IReadOnlyList<(string EntityId, QuantityId Id, long Value)> GetAllTouched() => _inner.GetAllTouched();
    }
}
