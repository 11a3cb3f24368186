#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>One value that differs. The side that lacks it is of kind <see cref="FlagKind.None"/>.</summary>
    public sealed class Difference
    {
        internal Difference(tally_difference native)
        {
            Store = (StoreKind)native.store;
            EntityId = native.entity.ToString();
            Id = native.item.ToString();
            Field = native.field.ToString();
            Old = native.old_value.ToFlag();
            New = native.new_value.ToFlag();
            Text = native.text.ToString();
        }

        public StoreKind Store { get; }

        /// <summary>Empty in a store that has no entities.</summary>
        public string EntityId { get; }

        public string Id { get; }

        /// <summary>Empty for a plain value. Otherwise it names a part, such as "remaining".</summary>
        public string Field { get; }

        public FlagValue Old { get; }

        public FlagValue New { get; }

        /// <summary>Such as "ledger player / gold: 5 -> 7".</summary>
        public string Text { get; }

        public override string ToString() => Text;
    }
}
