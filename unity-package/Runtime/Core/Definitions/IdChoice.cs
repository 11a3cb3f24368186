#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>An id that a picker can offer.</summary>
    public sealed class IdChoice
    {
        internal IdChoice(tally_choice native)
        {
            (Store, Id) = ((StoreKind)native.store, native.name.ToString());
            (DisplayName, Description) = (native.display_name.ToString(), native.description.ToString());
        }

        public StoreKind Store { get; }

        public string Id { get; }

        public string DisplayName { get; }

        public string Description { get; }
    }
}
