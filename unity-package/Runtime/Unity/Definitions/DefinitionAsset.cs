#nullable enable
using UnityEngine;

namespace Tally
{
    /// <summary>A quantity, flag, attribute or effect that is authored in the inspector.</summary>
    public abstract class DefinitionAsset : ScriptableObject
    {
        /// <summary>A flag's id is a string, since its case counts. Any other is a <see cref="QuantityId"/>.</summary>
        internal abstract (StoreKind Store, object Id) Defines { get; }

        internal abstract void RegisterWith(World world);

        /// <summary>Only the id, display name and description, which is all that pickers and constants need.</summary>
        internal abstract void RegisterLabels(World world);

        /// <summary>What the world has under the asset's id, as a value to compare, or null.</summary>
        internal abstract object? DefinitionIn(World world);

        /// <summary>Its own definition as the library would hold it, to compare with a world's.</summary>
        /// <exception cref="System.ArgumentException">The library would refuse it.</exception>
        internal object? OwnDefinition()
        {
            using var scratch = new World();
            RegisterPlaceholders(scratch);
            RegisterWith(scratch);
            return DefinitionIn(scratch);
        }

        /// <summary>Gives an empty world the ids that must be registered before this one.</summary>
        private protected virtual void RegisterPlaceholders(World scratch)
        {
        }

        protected void OnValidate()
        {
            DefinitionAssets.NoteEdit();
            PlaySession.Running?.Definitions.FollowEdit(this);
        }
    }
}
