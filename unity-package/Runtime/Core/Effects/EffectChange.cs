#nullable enable

namespace Tally
{
    /// <summary>An effect began, changed its stacks or ended. Starting its duration afresh is no change.</summary>
    public readonly struct EffectChange
    {
        public EffectChange(
            string entityId, string id, int oldStacks, int newStacks, ChangeCause cause = ChangeCause.Apply) =>
            (EntityId, Id, OldStacks, NewStacks, Cause) = (entityId, id, oldStacks, newStacks, cause);

        public string EntityId { get; }

        public string Id { get; }

        public int OldStacks { get; }

        public int NewStacks { get; }

        /// <summary>Apply, Expire or Dispel; Reset or Remove if that happened to the entity.</summary>
        public ChangeCause Cause { get; }

        public bool Began => OldStacks == 0;

        public bool Ended => NewStacks == 0;
    }
}
