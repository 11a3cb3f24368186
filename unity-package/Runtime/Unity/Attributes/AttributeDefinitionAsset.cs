#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>An attribute authored in the inspector.</summary>
    [CreateAssetMenu(menuName = "Tally/Attributes/Attribute Definition", fileName = "Attribute")]
    public sealed class AttributeDefinitionAsset : ScriptableObject, IDefinitionAsset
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

        internal enum BoundKind
        {
            None,
            Number,
            Attribute,
        }

        public string Id => id;

        (StoreKind Store, QuantityId Id) IDefinitionAsset.Defines => (StoreKind.Attributes, id);

        public AttributeDefinition ToDefinition() => new(id, defaultValue, min.ToBound(), max.ToBound())
        {
            DisplayName = displayName,
            Description = description,
            FormerIds = formerIds,
        };

        void IDefinitionAsset.RegisterWith(World world) => world.Attributes.Register(ToDefinition());

        object? IDefinitionAsset.DefinitionIn(World world)
        {
            if (!world.Attributes.IsRegistered(id))
                return null;
            var it = world.Attributes.GetDefinition(id);
            return (it.DefaultValue, it.Min, it.Max, it.DisplayName, it.Description, string.Join("\n", it.FormerIds));
        }

        private void OnValidate() => PlaySession.Running?.Definitions.FollowEdit(this);

        [Serializable]
        internal sealed class Bound
        {
            public BoundKind kind;

            [Tooltip("The bound, if the kind is Number.")]
            public float number;

            [Tooltip("If the kind is Attribute, the attribute of the same entity whose effective value is the bound.")]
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
