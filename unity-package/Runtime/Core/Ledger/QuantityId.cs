#nullable enable
using System;

namespace Tally
{
    /// <summary>
    /// A quantity's id: trimmed, and equal to any that differs only in case. Converting a string costs a lookup, so
    /// keep the id of a quantity that is used often.
    /// </summary>
    public readonly struct QuantityId : IEquatable<QuantityId>
    {
        /// <summary>Null for the empty id.</summary>
        internal readonly Spelling? Spelling;

        public QuantityId(string? value) => Spelling = Spelling.Of(value);

        private QuantityId(Spelling? spelling) => Spelling = spelling;

        public string Value => Spelling?.Trimmed ?? "";

        public bool IsEmpty => Spelling == null;

        public static implicit operator QuantityId(string? value) => new(value);

        public static implicit operator string(QuantityId id) => id.Value;

        public static bool operator ==(QuantityId left, QuantityId right) => left.Equals(right);

        public static bool operator !=(QuantityId left, QuantityId right) => !left.Equals(right);

        // Without these, comparing with a string would be ambiguous between the two conversions.
        public static bool operator ==(QuantityId left, string? right) => left.Equals(new QuantityId(right));

        public static bool operator !=(QuantityId left, string? right) => !(left == right);

        public static bool operator ==(string? left, QuantityId right) => right == left;

        public static bool operator !=(string? left, QuantityId right) => !(right == left);

        internal static QuantityId Of(Spelling? spelling) => new(spelling);

        public bool Equals(QuantityId other) => Spelling?.Folded == other.Spelling?.Folded;

        public override bool Equals(object? obj) => obj is QuantityId other && Equals(other);

        public override int GetHashCode() => Spelling?.Hash ?? 0;

        public override string ToString() => Value;
    }
}
