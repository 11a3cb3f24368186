#nullable enable

namespace Tally
{
    /// <summary>What <see cref="DefinitionAssets"/> needs of an asset, whichever store it is for.</summary>
    internal interface IDefinitionAsset
    {
        /// <summary>A flag's id is a string, since its case counts. Any other is a <see cref="QuantityId"/>.</summary>
        (StoreKind Store, object Id) Defines { get; }

        void RegisterWith(World world);

        /// <summary>On a world that has none of what the definition names.</summary>
        void RegisterAlone(World scratch) => RegisterWith(scratch);

        /// <summary>Only the id, display name and description, which is all that pickers and constants need.</summary>
        void RegisterLabels(World world);

        /// <summary>What the world has under the asset's id, as a value to compare, or null.</summary>
        object? DefinitionIn(World world);
    }
}
