#nullable enable

namespace Tally
{
    /// <summary>One ledger value that moved.</summary>
    public readonly struct QuantityChange
    {
        public QuantityChange(
            string entityId, QuantityId id, long oldValue, long newValue, ChangeCause cause = ChangeCause.Set) =>
            (EntityId, Id, OldValue, NewValue, Cause) = (entityId, id, oldValue, newValue, cause);

        public string EntityId { get; }

        public QuantityId Id { get; }

        public long OldValue { get; }

        public long NewValue { get; }

        public ChangeCause Cause { get; }

        public Direction Direction => NewValue > OldValue ? Direction.Up : Direction.Down;
    }
}
