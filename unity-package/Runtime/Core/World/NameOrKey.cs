#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Tally
{
    /// <summary>An argument that takes a name or a key. In a filter, the default or null means "any".</summary>
    public readonly struct NameOrKey
    {
        internal readonly long Key;
        internal readonly string? Name;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private NameOrKey(long key, string? name)
        {
            Key = key;
            Name = name;
        }

        internal bool IsAny => Key == 0 && Name == null;

        public static implicit operator NameOrKey(string? name) => new(0, name);
        public static implicit operator NameOrKey(QuantityId id) => new(0, id.Value);
        public static implicit operator NameOrKey(EntityKey key) => Of(key.Value);
        public static implicit operator NameOrKey(QuantityKey key) => Of(key.Value);
        public static implicit operator NameOrKey(FlagKey key) => Of(key.Value);
        public static implicit operator NameOrKey(ResourceKey key) => Of(key.Value);
        public static implicit operator NameOrKey(AttributeKey key) => Of(key.Value);
        public static implicit operator NameOrKey(EffectKey key) => Of(key.Value);

        // A key that was never assigned must not pass for "any".
        private static NameOrKey Of(long key) =>
            key != 0 ? new(key, null) : throw new ArgumentException("The key was never assigned.", nameof(key));
    }
}
