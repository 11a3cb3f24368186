#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>A flag's declaration. The store copies it.</summary>
    public sealed class FlagDefinition
    {
        public FlagDefinition(string key, FlagValue defaultValue) => (Key, DefaultValue) = (key, defaultValue);

        public string Key { get; }

        /// <summary>What the flag reads while it is unset. The flag keeps this value's kind.</summary>
        public FlagValue DefaultValue { get; }

        public string Description { get; set; } = "";

        /// <summary>Keys under which older saves hold this flag.</summary>
        public IReadOnlyList<string> FormerKeys { get; set; } = Array.Empty<string>();

        /// <summary>The game's own data, under names in which case does not count.</summary>
        public IDictionary<string, FlagValue> Fields { get; } = DefinedStore.NewFields();
    }
}
