#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>The schema of one quantity. The ledger copies it when it is registered.</summary>
    public interface IQuantityDefinition
    {
        QuantityId Id { get; }

        string DisplayName { get; }

        string Description => "";

        string Category { get; }

        /// <summary>What an entity reads until its value is first written.</summary>
        long InitialValue { get; }

        long Min { get; }

        long Max { get; }

        /// <summary>Whether <see cref="Min"/> and <see cref="Max"/> apply.</summary>
        bool Clamp { get; }

        string IconGlyph { get; }

        /// <summary>Ids under which older saves hold this quantity.</summary>
        IReadOnlyList<string> FormerIds => Array.Empty<string>();

        /// <summary>The game's own data, which <see cref="DefinedStore.GetField"/> reads back.</summary>
        IEnumerable<KeyValuePair<string, FlagValue>> Fields => Array.Empty<KeyValuePair<string, FlagValue>>();
    }
}
