#nullable enable
using Tally.Native;

namespace Tally
{
    public enum KeptReason
    {
        /// <summary>Its id is not registered, or it is a part of the save that this release does not know.</summary>
        Unregistered,

        /// <summary>The save also had it under a later name.</summary>
        Superseded,

        /// <summary>The section's owner refused it, or it is not of its declared flag's kind.</summary>
        Refused,
    }

    /// <summary>Something that a load could not place. It is saved again until it is taken or purged.</summary>
    public sealed class KeptEntry
    {
        internal KeptEntry(tally_kept kept)
        {
            (Store, Reason) = ((StoreKind)kept.store, (KeptReason)kept.reason);
            (EntityId, Id) = (kept.entity.ToString(), kept.name.ToString());
            (Value, Payload) = (kept.value.ToFlag(), new SectionPayload(kept.payload));
        }

        /// <summary><see cref="StoreKind.World"/> for an unknown part of the save.</summary>
        public StoreKind Store { get; }

        public KeptReason Reason { get; }

        /// <summary>Empty in a store that has no entities.</summary>
        public string EntityId { get; }

        /// <summary>The folded id, the flag's key or the section's name.</summary>
        public string Id { get; }

        /// <summary>An int for a quantity, a float for an attribute, a flag's own value, and otherwise JSON.</summary>
        public FlagValue Value { get; }

        /// <summary>What an owner refused. Such an entry has no <see cref="Value"/>.</summary>
        public SectionPayload Payload { get; }
    }
}
