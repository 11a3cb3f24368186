#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Pool;

namespace Tally
{
    /// <summary>
    /// The provider and combiner components on an object and its parents, as one provider and one combiner. They are
    /// looked up at each read, because Unity announces no added component.
    /// </summary>
    internal sealed class OwnerChain : IModifierProvider, IModifierCombiner
    {
        private readonly GameObject _owner;
        private readonly AttributeStore _defaults;
        private readonly int _mainThread = Environment.CurrentManagedThreadId;

        /// <summary>The combiner of <paramref name="defaults"/> serves a chain that has none.</summary>
        public OwnerChain(GameObject owner, AttributeStore defaults) => (_owner, _defaults) = (owner, defaults);

        public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers)
        {
            RequireMainThread(entityId);
            // An object that was never active is destroyed without OnDestroy.
            if (_owner == null)
                return;
            using var lent = ListPool<IAttributeModifierProvider>.Get(out var providers);
            _owner.GetComponentsInParent(true, providers);
            foreach (var provider in providers)
            {
                if (IsLive(provider))
                    Ask(provider, attributeId, modifiers);
            }
        }

        public float Combine(
            string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
        {
            RequireMainThread(entityId);
            if (FindCombiner() is { } combiner)
                return combiner.Combine(_owner, attributeId, baseValue, modifiers);
            return _defaults.Combiner?.Combine(entityId, attributeId, baseValue, modifiers)
                ?? throw new InvalidOperationException(
                    "There are modifiers but no combiner. Add an IAttributeCombiner to the object or a parent.");
        }

        /// <summary>Not isActiveAndEnabled, which would take the gear off an owner that is hidden or waking.</summary>
        private static bool IsLive(object component) =>
            component is Behaviour behaviour && behaviour != null && behaviour.enabled;

        private IAttributeCombiner? FindCombiner()
        {
            if (_owner == null)
                return null;
            using var lent = ListPool<IAttributeCombiner>.Get(out var combiners);
            _owner.GetComponentsInParent(true, combiners);
            return combiners.Find(static combiner => IsLive(combiner));
        }

        private void Ask(IAttributeModifierProvider provider, string attributeId, List<AttributeModifier> modifiers)
        {
            using var lent = ListPool<AttributeModifier>.Get(out var given);
            try
            {
                provider.CollectModifiers(_owner, attributeId, given);
                // Left to the library, one bad number would cost every component's modifiers.
                if (given.Exists(static modifier => !float.IsFinite(modifier.value)))
                    throw new ArithmeticException($"{provider.GetType().Name} gave '{attributeId}' NaN or infinity.");
            }
            catch (Exception exception)
            {
                AttributeStore.ReportProviderFailure(exception);
                return;
            }
            // AddRange copies through a new array on Mono.
            foreach (var modifier in given)
                modifiers.Add(modifier);
        }

        private void RequireMainThread(string entityId)
        {
            if (Environment.CurrentManagedThreadId != _mainThread)
                throw new InvalidOperationException(
                    $"The components of '{entityId}' can be read only on the main thread.");
        }
    }
}
