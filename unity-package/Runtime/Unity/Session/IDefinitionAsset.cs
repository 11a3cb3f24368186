#nullable enable

namespace Tally
{
    /// <summary>What <see cref="DefinitionAssets"/> needs of an asset, whichever store it is for.</summary>
    internal interface IDefinitionAsset
    {
        /// <summary>Every store compares ids as <see cref="QuantityId"/> does.</summary>
        (StoreKind Store, QuantityId Id) Defines { get; }

        void RegisterWith(World world);

        /// <summary>On a world that has none of what the definition names.</summary>
        void RegisterAlone(World scratch) => RegisterWith(scratch);

        /// <summary>What the world has under the asset's id, as a value to compare, or null.</summary>
        object? DefinitionIn(World world);
    }
}
