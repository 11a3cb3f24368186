#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Tally
{
    /// <summary>An effect authored in the inspector.</summary>
    [CreateAssetMenu(menuName = "Tally/Effects/Effect Definition", fileName = "Effect")]
    public sealed class EffectDefinitionAsset : DefinitionAsset
    {
        [SerializeField, Delayed, Tooltip("What code and saves call it, such as haste. Case does not matter.")]
        private string id = "";

        [SerializeField]
        private string displayName = "";

        [SerializeField, TextArea]
        private string description = "";

        [SerializeField, Tooltip("In seconds, or the game's own unit. At 0 it lasts until it is removed.")]
        private double duration;

        [SerializeField, Min(1)]
        private int maxStacks = 1;

        [SerializeField, Tooltip("What each stack gives. In the flat-then-percent combiner, kind 1 is a percentage.")]
        private Modifier[] modifiers = Array.Empty<Modifier>();

        [SerializeField, Tooltip("The time between ticks, at each of which every stack makes the adds. 0 for none.")]
        private double every;

        [SerializeField]
        private AttributeAdd[] attributeAdds = Array.Empty<AttributeAdd>();

        [SerializeField]
        private QuantityAdd[] quantityAdds = Array.Empty<QuantityAdd>();

        [SerializeField, Tooltip("After changing the id, list the old one here, and earlier saves keep the effect.")]
        private string[] formerIds = Array.Empty<string>();

        [SerializeField, Tooltip(AuthoredField.Tooltip)]
        private AuthoredField[] fields = Array.Empty<AuthoredField>();

        public string Id => id;

        internal override (StoreKind Store, object Id) Defines => (StoreKind.Effects, new QuantityId(id));

        public EffectDefinition ToDefinition()
        {
            var definition = new EffectDefinition(id, NoneIfZero(duration), NoneIfZero(every), maxStacks)
            {
                DisplayName = displayName,
                Description = description,
                FormerIds = formerIds,
            };
            Array.ForEach(modifiers, it => definition.Modifiers.Add(new(it.attributeId, it.value, it.kind, it.order)));
            Array.ForEach(attributeAdds, add => definition.Adds.Add(EffectAdd.Attribute(add.attributeId, add.amount)));
            Array.ForEach(quantityAdds, add => definition.Adds.Add(EffectAdd.Quantity(add.quantityId, add.amount)));
            AuthoredField.Copy(fields, definition.Fields);
            return definition;
        }

        internal override void RegisterWith(World world) => world.Effects.Register(ToDefinition());

        internal override void RegisterLabels(World world) =>
            world.Effects.Register(new EffectDefinition(id) { DisplayName = displayName, Description = description });

        internal override object? DefinitionIn(World world)
        {
            if (!world.Effects.IsRegistered(id))
                return null;
            var it = world.Effects.GetDefinition(id);
            var parts = it.Modifiers
                .Select(each => $"{Folded(each.attributeId)} {each.value:R} {each.kind} {each.order}")
                .Concat(it.Adds.Select(each => $"{each.Store} {Folded(each.Id)} {each.Amount}")).Concat(it.FormerIds);
            var labels = (it.DisplayName, it.Description, AuthoredField.Summary(it.Fields));
            return (it.Duration, it.Every, it.MaxStacks, labels, string.Join("\n", parts));
        }

        private protected override void RegisterPlaceholders(World scratch)
        {
            Array.ForEach(modifiers, it => scratch.Attributes.Register(new AttributeDefinition(it.attributeId)));
            Array.ForEach(attributeAdds, add => scratch.Attributes.Register(new AttributeDefinition(add.attributeId)));
            Array.ForEach(quantityAdds, add => scratch.Ledger.Register(new QuantityDefinition(add.quantityId)));
        }

        private static double? NoneIfZero(double time) => time == 0 ? null : time;

        private static string Folded(string name) => name.ToUpperInvariant();

        /// <summary>An <see cref="EffectModifier"/> with a picker, which the engine-free one cannot have.</summary>
        [Serializable]
        internal struct Modifier
        {
            [TallyId(StoreKind.Attributes)]
            public string attributeId;
            public float value;
            public int kind;
            public int order;
        }

        [Serializable]
        internal struct AttributeAdd
        {
            [TallyId(StoreKind.Attributes)]
            public string attributeId;
            public double amount;
        }

        [Serializable]
        internal struct QuantityAdd
        {
            [TallyId(StoreKind.Ledger)]
            public string quantityId;
            public long amount;
        }
    }
}
