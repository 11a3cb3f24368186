#nullable enable
using System.Collections.Generic;
using UnityEngine.Pool;

namespace Tally
{
    public sealed partial class AttributeContainer
    {
        /// <summary>A new list, by id.</summary>
        public IReadOnlyList<ActiveEffect> ActiveEffects => Effects.GetActive(_claim!.Id);

        private EffectStore Effects => PlaySession.Current.EffectsOf(Claim.Store.World);

        /// <summary>Like <see cref="EffectStore.Apply"/>. Under a blank id, the effect is not saved.</summary>
        public int ApplyEffect(string effectId, string? source = null, double scale = 1, double? duration = null)
        {
            var effects = Effects;
            if (IsTransient)
                _session!.TransientEffects.RefuseIncome(effectId);
            return effects.Apply(_claim!.Attach(), effectId, source, scale, duration);
        }

        public bool RemoveEffect(string effectId) => Effects.Remove(_claim!.Attach(), effectId);

        /// <summary>Removes the stacks that a source gave to this object, and counts them.</summary>
        public long RemoveEffectsBySource(string source) => Effects.RemoveBySource(source, _claim!.Attach());

        public int GetStacks(string effectId) => Effects.Stacks(_claim!.Id, effectId);

        /// <inheritdoc cref="EffectStore.Remaining"/>
        public double GetRemaining(string effectId) => Effects.Remaining(_claim!.Id, effectId);

        /// <summary>Clamps the bases to their present bounds, as after taking off a provider that raised one.</summary>
        public void Settle() => Claim.Store.Settle(_claim!.Attach());

        /// <summary>Unity's parents are looked up at each read, so the library does not know them.</summary>
        internal void InheritEffects(string attributeId, List<AttributeModifier> modifiers)
        {
            if (_session!.World.Effects.DefinitionsVersion == 0 || this == null)
                return;
            using var lent = ListPool<AttributeContainer>.Get(out var chain);
            gameObject.GetComponentsInParent(true, chain);
            foreach (var link in chain)
            {
                if (link._session == _session && link._claim is { } above && above.Entity != _claim?.Entity)
                    above.Entity.AddEffectModifiers(attributeId, modifiers);
            }
        }
    }
}
