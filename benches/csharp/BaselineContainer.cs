using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tally.Benchmarks
{
    /// <summary>An object's own bases. Like AttributeContainer, it finds the live components at each read.</summary>
    internal sealed class BaselineContainer
    {
        private static readonly List<IAttributeModifierProvider> Providers = new();
        private static readonly List<IAttributeCombiner> Combiners = new();
        private static readonly List<AttributeModifier> Modifiers = new();

        private readonly GameObject _owner;
        private readonly BaselineDefinitions _definitions;
        private readonly float[] _bases;

        public BaselineContainer(GameObject owner, BaselineDefinitions definitions) =>
            (_owner, _definitions, _bases) = (owner, definitions, new float[definitions.Count]);

        public float SetBase(string id, float value) => _bases[_definitions[id].Index] = value;

        public float GetEffective(string id)
        {
            var definition = _definitions[id];
            var value = _bases[definition.Index];
            Modifiers.Clear();
            _owner.GetComponentsInParent(true, Providers);
            foreach (var provider in Providers)
            {
                if (IsLive(provider))
                    Ask(provider, id);
            }
            if (Modifiers.Count > 0)
                value = FindCombiner().Combine(_owner, id, value, Modifiers);
            return Math.Clamp(value, definition.Min, definition.Max);
        }

        private static bool IsLive(object component) =>
            component is Behaviour { enabled: true } behaviour && behaviour.gameObject.activeInHierarchy;

        private void Ask(IAttributeModifierProvider provider, string id)
        {
            var kept = Modifiers.Count;
            try
            {
                provider.CollectModifiers(_owner, id, Modifiers);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception);
                Modifiers.RemoveRange(kept, Modifiers.Count - kept);
            }
        }

        private IAttributeCombiner FindCombiner()
        {
            _owner.GetComponentsInParent(true, Combiners);
            foreach (var combiner in Combiners)
            {
                if (IsLive(combiner))
                    return combiner;
            }
            throw new InvalidOperationException("There are modifiers but no combiner.");
        }
    }
}
