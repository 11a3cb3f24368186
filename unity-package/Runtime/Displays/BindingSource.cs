#nullable enable

namespace Tally
{
    /// <summary>The stores whose values a <see cref="ValueBinding"/> can show.</summary>
    public enum BindingSource
    {
        // With the stores' own numbers, which the id picker reads.
        Quantity = StoreKind.Ledger,
        Flag = StoreKind.Flags,
        Attribute = StoreKind.Attributes,
        Effect = StoreKind.Effects,
    }
}
