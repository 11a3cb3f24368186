#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>A buff, a piece of gear or an income. The store copies it when it is registered.</summary>
    public sealed class EffectDefinition
    {
        public EffectDefinition(string id, double? duration = null, double? every = null, int maxStacks = 1) =>
            (Id, Duration, Every, MaxStacks) = (id, duration, every, maxStacks);

        public string Id { get; }

        /// <summary>In the game's own unit of time. With none, it lasts until it is removed.</summary>
        public double? Duration { get; }

        /// <summary>The time between ticks, at each of which every stack makes the <see cref="Adds"/>.</summary>
        public double? Every { get; }

        public int MaxStacks { get; }

        /// <summary>What each stack gives to effective reads.</summary>
        public IList<EffectModifier> Modifiers { get; } = new List<EffectModifier>();

        public IList<EffectAdd> Adds { get; } = new List<EffectAdd>();

        public string DisplayName { get; set; } = "";

        public string Description { get; set; } = "";

        /// <summary>Ids under which older saves hold this effect.</summary>
        public IReadOnlyList<string> FormerIds { get; set; } = Array.Empty<string>();

        /// <summary>The game's own data, under names in which case does not count.</summary>
        public IDictionary<string, FlagValue> Fields { get; } = DefinedStore.NewFields();
    }

    /// <summary>An <see cref="AttributeModifier"/> for one attribute. Its source is the effect's id.</summary>
    [Serializable]
    public struct EffectModifier
    {
        public string attributeId;
        public float value;
        public int kind;
        public int order;

        public EffectModifier(string attributeId, float value, int kind = 0, int order = 0) =>
            (this.attributeId, this.value, this.kind, this.order) = (attributeId, value, kind, order);
    }

    /// <summary>What a tick adds to one of the entity's quantities or bases.</summary>
    public readonly struct EffectAdd
    {
        internal EffectAdd(StoreKind store, string id, FlagValue amount) => (Store, Id, Amount) = (store, id, amount);

        /// <summary>The ledger or the attributes.</summary>
        public StoreKind Store { get; }

        public string Id { get; }

        /// <summary>An int for a quantity, and a float for an attribute.</summary>
        public FlagValue Amount { get; }

        public static EffectAdd Quantity(string id, long amount) => new(StoreKind.Ledger, id, amount);

        public static EffectAdd Attribute(string id, double amount) => new(StoreKind.Attributes, id, amount);
    }
}
