#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>
    /// An entity id and the containers that hold it. Unity does not say that an object is about to be destroyed, so a
    /// second container may share the id until the frame's destruction has shown whether both live.
    /// </summary>
    internal sealed class ClaimedEntity : IModifierProvider, IModifierCombiner
    {
        private ProviderCallback? _provider;

        /// <summary>Set within <see cref="AddEffectModifiers"/>.</summary>
        private (string AttributeId, List<AttributeModifier>? To, int Thread) _effectRead;

        public ClaimedEntity(AttributeStore store, string id) => (Store, Id) = (store, id);

        public AttributeStore Store { get; }

        public string Id { get; }

        /// <summary>The earliest first.</summary>
        public List<EntityClaim> Claims { get; } = new();

        /// <summary>The claim that was used last. Reads of the entity ask its container's components.</summary>
        public EntityClaim? ActiveClaim { get; set; }

        /// <summary>Set during a write that may be undone, which the other containers must not hear.</summary>
        public EntityClaim? ProvisionalWriter { get; set; }

        private bool IsReadingEffects =>
            _effectRead.To != null && _effectRead.Thread == Environment.CurrentManagedThreadId;

        /// <summary>Becomes the entity's provider and combiner, unless it still is, and returns its id.</summary>
        public string Attach()
        {
            if (_provider is not { HasEnded: false })
            {
                _provider = new ProviderCallback(Store.World, Id, this);
                Store.SetCombiner(Id, this);
            }
            return Id;
        }

        public void Detach()
        {
            _provider?.Dispose();
            Store.SetCombiner(Id, null);
        }

        /// <summary>Adds the modifiers of the entity's effects, which a read passes to its combiner.</summary>
        public void AddEffectModifiers(string attributeId, List<AttributeModifier> modifiers)
        {
            if (!Store.IsRegistered(attributeId))
                return;
            var outer = _effectRead;
            _effectRead = (attributeId, modifiers, Environment.CurrentManagedThreadId);
            try
            {
                Store.GetEffective(Attach(), attributeId);
            }
            finally
            {
                _effectRead = outer;
            }
        }

        public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers)
        {
            if (IsReadingEffects || ActiveClaim is not { } claim)
                return;
            claim.Chain.CollectModifiers(entityId, attributeId, modifiers);
            claim.Container.InheritEffects(attributeId, modifiers);
        }

        public float Combine(
            string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
        {
            if (!IsReadingEffects)
                return (ActiveClaim ?? Claims[0]).Chain.Combine(entityId, attributeId, baseValue, modifiers);
            // The read also works out the attribute's bounds, and asks any provider that was added in code.
            for (var i = 0; attributeId == _effectRead.AttributeId && i < modifiers.Count; i++)
            {
                if (modifiers[i].source is { } source && Store.World.Effects.IsRegistered(source))
                    _effectRead.To!.Add(modifiers[i]);
            }
            return baseValue;
        }
    }
}
