#nullable enable

namespace Tally
{
    /// <summary>The notice that a load, a rollback or a reset replaced state without raising changes.</summary>
    public readonly struct Reload
    {
        public Reload(StoreKind store, ChangeCause cause) => (Store, Cause) = (store, cause);

        public StoreKind Store { get; }

        public ChangeCause Cause { get; }
    }
}
