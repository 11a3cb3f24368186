#nullable enable

namespace Tally
{
    /// <summary>One base value that moved.</summary>
    public readonly struct AttributeChange
    {
        public AttributeChange(
            string entityId, string id, float oldValue, float newValue, ChangeCause cause = ChangeCause.Set) =>
            (EntityId, Id, OldValue, NewValue, Cause) = (entityId, id, oldValue, newValue, cause);

        public string EntityId { get; }

        public string Id { get; }

        public float OldValue { get; }

        public float NewValue { get; }

        public ChangeCause Cause { get; }
    }
}
