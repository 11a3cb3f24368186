#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>The schema of one attribute. The store copies it when it is registered.</summary>
    public sealed class AttributeDefinition
    {
        public AttributeDefinition(
            string id, float defaultValue = 0, AttributeBound min = default, AttributeBound max = default) =>
            (Id, DefaultValue, Min, Max) = (id, defaultValue, min, max);

        public string Id { get; }

        /// <summary>The base of an entity that has not set one.</summary>
        public float DefaultValue { get; }

        public AttributeBound Min { get; }

        public AttributeBound Max { get; }

        public string DisplayName { get; set; } = "";

        public string Description { get; set; } = "";

        /// <summary>Ids under which older saves hold this attribute.</summary>
        public IReadOnlyList<string> FormerIds { get; set; } = Array.Empty<string>();

        /// <summary>The game's own data, under names in which case does not count.</summary>
        public IDictionary<string, FlagValue> Fields { get; } = DefinedStore.NewFields();
    }

    /// <summary>A number, or another attribute of the same entity. The default is no bound.</summary>
    public readonly struct AttributeBound
    {
        private AttributeBound(float? value, string? attributeId) => (Value, AttributeId) = (value, attributeId);

        public float? Value { get; }

        public string? AttributeId { get; }

        public static implicit operator AttributeBound(float value) => new(value, null);

        /// <summary>The effective value of that attribute, which may be registered later.</summary>
        public static AttributeBound Of(string attributeId) =>
            new(null, attributeId ?? throw new ArgumentNullException(nameof(attributeId)));
    }
}
