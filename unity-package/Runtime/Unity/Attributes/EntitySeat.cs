#nullable enable
using System;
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

        /// <summary>Set within <see cref="LendEffects"/>.</summary>
        private (string AttributeId, List<AttributeModifier>? To, int Thread) _lending;

        public EntitySeat(AttributeStore store, string id) => (Store, Id) = (store, id);

        public AttributeStore Store { get; }

        public string Id { get; }

        /// <summary>The earliest first.</summary>
        public List<AttributeEntity> Holders { get; } = new();

        /// <summary>The holder whose components answer for the entity: the one that was used last.</summary>
        public AttributeEntity? Wearer { get; set; }

        /// <summary>The holder whose write is under way and may be taken back. The others do not hear it.</summary>
        public AttributeEntity? TrialWriter { get; set; }

        private bool IsLending => _lending.To != null && _lending.Thread == Environment.CurrentManagedThreadId;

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

        /// <summary>Adds the modifiers that the entity's effects give, caught in a read that asks no component.</summary>
        public void LendEffects(string attributeId, List<AttributeModifier> modifiers)
        {
            if (!Store.IsRegistered(attributeId))
                return;
            var outer = _lending;
            _lending = (attributeId, modifiers, Environment.CurrentManagedThreadId);
            try
            {
                Store.GetEffective(Wire(), attributeId);
            }
            finally
            {
                _lending = outer;
            }
        }

        public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers)
        {
            if (IsLending || Wearer is not { } wearer)
                return;
            wearer.Chain.CollectModifiers(entityId, attributeId, modifiers);
            wearer.Container.InheritEffects(attributeId, modifiers);
        }

        public float Combine(
            string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
        {
            if (!IsLending)
                return (Wearer ?? Holders[0]).Chain.Combine(entityId, attributeId, baseValue, modifiers);
            // The read also works out the attribute's bounds, and asks any provider that was added in code.
            for (var i = 0; attributeId == _lending.AttributeId && i < modifiers.Count; i++)
            {
                if (modifiers[i].source is { } source && Store.World.Effects.IsRegistered(source))
                    _lending.To!.Add(modifiers[i]);
            }
            return baseValue;
        }
    }
}
