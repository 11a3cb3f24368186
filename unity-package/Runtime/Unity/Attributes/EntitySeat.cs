#nullable enable
using System.Collections.Generic;

namespace Tally
{
    /// <summary>
    /// An entity id and the containers that hold it. Unity does not say that an object is about to be destroyed, so a
    /// second container may share the id until the frame's destruction has shown whether both live.
    /// </summary>
    internal sealed class EntitySeat : IModifierProvider, IModifierCombiner
    {
        private ProviderCallback? _provider;

        public EntitySeat(AttributeStore store, string id) => (Store, Id) = (store, id);

        public AttributeStore Store { get; }

        public string Id { get; }

        /// <summary>The earliest first.</summary>
        public List<AttributeEntity> Holders { get; } = new();

        /// <summary>The holder whose components answer for the entity: the one that was used last.</summary>
        public AttributeEntity? Wearer { get; set; }

        /// <summary>The holder whose write is under way and may be taken back. The others do not hear it.</summary>
        public AttributeEntity? TrialWriter { get; set; }

        /// <summary>Attaches the seat to the entity, again if the game has removed that, and returns its id.</summary>
        public string Wire()
        {
            if (_provider is not { HasEnded: false })
            {
                _provider = new ProviderCallback(Store.World, Id, this);
                Store.SetCombiner(Id, this);
            }
            return Id;
        }

        public void Unwire()
        {
            _provider?.Dispose();
            Store.SetCombiner(Id, null);
        }

        public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers) =>
            Wearer?.Chain.CollectModifiers(entityId, attributeId, modifiers);

        public float Combine(
            string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers) =>
            (Wearer ?? Holders[0]).Chain.Combine(entityId, attributeId, baseValue, modifiers);
    }
}
