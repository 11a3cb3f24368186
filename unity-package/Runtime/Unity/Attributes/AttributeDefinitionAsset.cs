#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>An attribute authored in the inspector.</summary>
    [CreateAssetMenu(menuName = "Tally/Attributes/Attribute Definition", fileName = "Attribute")]
    public sealed class AttributeDefinitionAsset : DefinitionAsset
    {
        [SerializeField, Delayed, Tooltip("What code and saves call it, such as maxHealth. Case does not matter.")]
        private string id = "";

        [SerializeField]
        private string displayName = "";

        [SerializeField, TextArea]
        private string description = "";

        [SerializeField, Tooltip("The base of an entity that has not set one.")]
        private float defaultValue;

        [SerializeField]
        private Bound min = new();

        [SerializeField]
        private Bound max = new();

        [SerializeField, Tooltip("After changing the id, list the old one here, and earlier saves keep their values.")]
        private string[] formerIds = Array.Empty<string>();

        [SerializeField, Tooltip(AuthoredField.Tooltip)]
        private AuthoredField[] fields = Array.Empty<AuthoredField>();

        internal enum BoundKind
        {
            None,
            Number,
            Attribute,
        }

        public string Id => id;

        internal override (StoreKind Store, object Id) Defines => (StoreKind.Attributes, new QuantityId(id));

        public AttributeDefinition ToDefinition()
        {
            var definition = new AttributeDefinition(id, defaultValue, min.ToBound(), max.ToBound())
            {
                DisplayName = displayName,
                Description = description,
                FormerIds = formerIds,
            };
            AuthoredField.Copy(fields, definition.Fields);
            return definition;
        }

        internal override void RegisterWith(World world) => world.Attributes.Register(ToDefinition());

        internal override void RegisterLabels(World world) => world.Attributes.Register(
            new AttributeDefinition(id) { DisplayName = displayName, Description = description });

        internal override object? DefinitionIn(World world)
        {
            if (!world.Attributes.IsRegistered(id))
                return null;
            var it = world.Attributes.GetDefinition(id);
            var labels = (it.DisplayName, it.Description, AuthoredField.Summary(it.Fields));
            return (it.DefaultValue, it.Min, it.Max, labels, string.Join("\n", it.FormerIds));
        }

        [Serializable]
        internal sealed class Bound
        {
            public BoundKind kind;

            [Tooltip("The bound, if the kind is Number.")]
            public float number;

            [Tooltip("If the kind is Attribute, the attribute of the same entity whose effective value is the bound.")]
            [TallyId(StoreKind.Attributes)]
            public string attributeId = "";

            public AttributeBound ToBound() => kind switch
            {
                BoundKind.Number => number,
                BoundKind.Attribute => AttributeBound.Of(attributeId),
                _ => default,
            };
        }
    }
}
