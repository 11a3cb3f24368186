#nullable enable
using System;

// A key is a name resolved once. It belongs to one world, and outlives that world's loads, rollbacks and resets.
// Each is a bare 64-bit number, so jobs can hold it and a span of them is passed to the library as it is.
namespace Tally
{
    /// <summary>An entity, until it is removed.</summary>
    public readonly struct EntityKey : IEquatable<EntityKey>
    {
        public readonly long Value;

        public EntityKey(long value) => Value = value;

        public static bool operator ==(EntityKey left, EntityKey right) => left.Value == right.Value;
        public static bool operator !=(EntityKey left, EntityKey right) => left.Value != right.Value;
        public bool Equals(EntityKey other) => Value == other.Value;
        public override bool Equals(object? obj) => obj is EntityKey other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
    }

    /// <summary>A registered quantity.</summary>
    public readonly struct QuantityKey : IEquatable<QuantityKey>
    {
        public readonly long Value;

        public QuantityKey(long value) => Value = value;

        public static bool operator ==(QuantityKey left, QuantityKey right) => left.Value == right.Value;
        public static bool operator !=(QuantityKey left, QuantityKey right) => left.Value != right.Value;
        public bool Equals(QuantityKey other) => Value == other.Value;
        public override bool Equals(object? obj) => obj is QuantityKey other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
    }

    /// <summary>A flag, whether or not it is set.</summary>
    public readonly struct FlagKey : IEquatable<FlagKey>
    {
        public readonly long Value;

        public FlagKey(long value) => Value = value;

        public static bool operator ==(FlagKey left, FlagKey right) => left.Value == right.Value;
        public static bool operator !=(FlagKey left, FlagKey right) => left.Value != right.Value;
        public bool Equals(FlagKey other) => Value == other.Value;
        public override bool Equals(object? obj) => obj is FlagKey other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
    }

    /// <summary>A registered resource.</summary>
    public readonly struct ResourceKey : IEquatable<ResourceKey>
    {
        public readonly long Value;

        public ResourceKey(long value) => Value = value;

        /// <summary>The resource's position in the arrays.</summary>
        public int Index => Native.Tag.Index(Value);

        public static bool operator ==(ResourceKey left, ResourceKey right) => left.Value == right.Value;
        public static bool operator !=(ResourceKey left, ResourceKey right) => left.Value != right.Value;
        public bool Equals(ResourceKey other) => Value == other.Value;
        public override bool Equals(object? obj) => obj is ResourceKey other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
    }

    /// <summary>A registered attribute.</summary>
    public readonly struct AttributeKey : IEquatable<AttributeKey>
    {
        public readonly long Value;

        public AttributeKey(long value) => Value = value;

        public static bool operator ==(AttributeKey left, AttributeKey right) => left.Value == right.Value;
        public static bool operator !=(AttributeKey left, AttributeKey right) => left.Value != right.Value;
        public bool Equals(AttributeKey other) => Value == other.Value;
        public override bool Equals(object? obj) => obj is AttributeKey other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
    }

    /// <summary>A registered effect.</summary>
    public readonly struct EffectKey : IEquatable<EffectKey>
    {
        public readonly long Value;

        public EffectKey(long value) => Value = value;

        public static bool operator ==(EffectKey left, EffectKey right) => left.Value == right.Value;
        public static bool operator !=(EffectKey left, EffectKey right) => left.Value != right.Value;
        public bool Equals(EffectKey other) => Value == other.Value;
        public override bool Equals(object? obj) => obj is EffectKey other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
    }
}
