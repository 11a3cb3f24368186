#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>One value of a <see cref="WorldView"/>. Draw its strings as plain text.</summary>
    public sealed class ViewRow
    {
        internal ViewRow(tally_row native)
        {
            Store = (StoreKind)native.store;
            EntityId = native.entity.ToString();
            Id = native.item.ToString();
            Label = native.label.ToString();
            Kind = (FlagKind)native.kind;
            Text = native.text.ToString();
            Detail = native.detail.ToString();
            IsStored = native.is_stored != 0;
            IsEditable = native.is_editable != 0;
        }

        public StoreKind Store { get; }

        /// <summary>Empty in a store that has no entities.</summary>
        public string EntityId { get; }

        public string Id { get; }

        /// <summary>Such as "player / gold", with control characters escaped.</summary>
        public string Label { get; }

        public FlagKind Kind { get; }

        /// <summary>The value, as it can be typed back.</summary>
        public string Text { get; }

        /// <summary>A category, a kind, an effective value or the time left, according to the store.</summary>
        public string Detail { get; }

        /// <summary>False for a value that only reads its default.</summary>
        public bool IsStored { get; }

        /// <summary>False where <see cref="Text"/> is not all of the value.</summary>
        public bool IsEditable { get; }
    }
}
