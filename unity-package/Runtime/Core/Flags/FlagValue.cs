#nullable enable
using System;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace Tally
{
    public enum FlagKind
    {
        /// <summary>The flag is not set.</summary>
        None,
        Bool,
        Int,
        Float,
        String,
    }

    /// <summary>What a flag holds, unboxed. The default is "not set".</summary>
    public readonly struct FlagValue : IEquatable<FlagValue>
    {
        internal readonly long Bits;
        internal readonly string? Text;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal FlagValue(FlagKind kind, long bits)
        {
            Kind = kind;
            Bits = bits;
            Text = null;
        }

        /// <summary>The bits count only for a kind that is not a string, and the text only for one that is.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal FlagValue(FlagKind kind, long bits, string? text)
        {
            Kind = kind;
            Bits = kind == FlagKind.String ? 0 : bits;
            Text = kind == FlagKind.String ? text : null;
        }

        private FlagValue(string text) => (Kind, Bits, Text) = (FlagKind.String, 0, text);

        public FlagKind Kind { get; }

        /// <summary>The value as an object. A number is an int or a float if that is exact, or else a long or a double.</summary>
        public object? Boxed => Kind switch
        {
            FlagKind.Bool => AsBool(),
            FlagKind.Int => IsInt32 ? AsInt() : (object)Bits,
            FlagKind.Float => FitsSingle(AsDouble()) ? AsFloat() : (object)AsDouble(),
            _ => Text,
        };

        private bool IsInt32
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => Kind == FlagKind.Int && Bits == (int)Bits;
        }

        private bool IsSingle => Kind == FlagKind.Float && Math.Abs(AsDouble()) <= float.MaxValue;

        public static implicit operator FlagValue(bool value) => new(FlagKind.Bool, value ? 1 : 0);

        public static implicit operator FlagValue(long value) => new(FlagKind.Int, value);

        /// <summary>Adding zero turns −0 into 0, as storing it would.</summary>
        public static implicit operator FlagValue(double value) =>
            new(FlagKind.Float, BitConverter.DoubleToInt64Bits(value + 0.0));

        /// <summary>Null is the empty string.</summary>
        public static implicit operator FlagValue(string? value) => new(value ?? "");

        public static bool operator ==(FlagValue left, FlagValue right) => left.Equals(right);

        public static bool operator !=(FlagValue left, FlagValue right) => !left.Equals(right);

        public bool AsBool(bool defaultValue = false) => Kind == FlagKind.Bool ? Bits != 0 : defaultValue;

        /// <summary>Like <see cref="AsLong"/>. One that does not fit gives the default, never a part of it.</summary>
        public int AsInt(int defaultValue = 0) =>
            IsWhole(out var whole) && whole == (int)whole ? (int)whole : defaultValue;

        /// <summary>An int, or a float that is a whole number.</summary>
        public long AsLong(long defaultValue = 0) => IsWhole(out var whole) ? whole : defaultValue;

        /// <summary>A value that does not fit gives the default, never infinity.</summary>
        public float AsFloat(float defaultValue = 0) => IsSingle ? (float)AsDouble() : defaultValue;

        public double AsDouble(double defaultValue = 0) =>
            Kind == FlagKind.Float ? BitConverter.Int64BitsToDouble(Bits) : defaultValue;

        /// <summary>An int or a float.</summary>
        public double AsNumber(double defaultValue = 0) => Kind == FlagKind.Int ? Bits : AsDouble(defaultValue);

        public string AsString(string defaultValue = "") => Text ?? defaultValue;

        public bool Equals(FlagValue other) => Kind == other.Kind && Bits == other.Bits && Text == other.Text;

        public override bool Equals(object? obj) => obj is FlagValue other && Equals(other);

        public override int GetHashCode() => HashCode.Combine(Kind, Bits, Text);

        /// <summary>The same in every culture, and empty for a flag that is not set.</summary>
        public override string ToString() => Convert.ToString(Boxed, CultureInfo.InvariantCulture) ?? "";

        internal static bool FitsSingle(double value) => (float)value == value;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool IsWhole(out long whole)
        {
            if (Kind == FlagKind.Int)
                return Give(Bits, out whole, true);
            var number = AsDouble(double.NaN);
            var fits = number >= long.MinValue && number < -(double)long.MinValue;
            return Give((long)number, out whole, fits && number == Math.Truncate(number));
        }

        internal bool TryGetBool(out bool value) => Give(AsBool(), out value, Kind == FlagKind.Bool);

        internal bool TryGetInt(out int value) => Give(IsInt32 ? (int)Bits : 0, out value, IsInt32);

        internal bool TryGetLong(out long value) =>
            Give(Kind == FlagKind.Int ? Bits : 0, out value, Kind == FlagKind.Int);

        internal bool TryGetFloat(out float value) => Give(AsFloat(), out value, IsSingle);

        internal bool TryGetDouble(out double value) => Give(AsDouble(), out value, Kind == FlagKind.Float);

        internal bool TryGetString(out string value) => Give(AsString(), out value, Kind == FlagKind.String);

        private static bool Give<T>(T read, out T value, bool found)
        {
            value = read;
            return found;
        }
    }
}
