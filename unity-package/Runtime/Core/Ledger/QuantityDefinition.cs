#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>A quantity defined in code.</summary>
    public sealed class QuantityDefinition : IQuantityDefinition
    {
        /// <summary>Giving either bound turns clamping on, and leaves the other side open.</summary>
        public QuantityDefinition(QuantityId id, long initialValue = 0, long? min = null, long? max = null)
        {
            Id = id;
            InitialValue = initialValue;
            Min = min ?? long.MinValue;
            Max = max ?? long.MaxValue;
            Clamp = min.HasValue || max.HasValue;
        }

        public QuantityId Id { get; }

        public long InitialValue { get; }

        /// <summary><see cref="long.MinValue"/> stands for no minimum, so spending stops at zero.</summary>
        public long Min { get; }

        public long Max { get; }

        public bool Clamp { get; }

        public string DisplayName { get; set; } = "";

        public string Description { get; set; } = "";

        public string Category { get; set; } = "";

        public string IconGlyph { get; set; } = "";

        public IReadOnlyList<string> FormerIds { get; set; } = Array.Empty<string>();

        /// <summary>The game's own data, under names in which case does not count.</summary>
        public IDictionary<string, FlagValue> Fields { get; } = DefinedStore.NewFields();

        IEnumerable<KeyValuePair<string, FlagValue>> IQuantityDefinition.Fields => Fields;
    }
}
