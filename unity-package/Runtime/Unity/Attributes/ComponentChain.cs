#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tally
{
    /// <summary>
    /// The provider and combiner components on an object and its parents, as one provider and one combiner. They are
    /// looked up at each read, because Unity announces no added component.
    /// </summary>
    internal sealed class ComponentChain : IModifierProvider, IModifierCombiner
    {
        // Only the main thread uses these. A read within a provider takes the next.
        private static readonly Stack<Lists> SpareLists = new();

        private readonly GameObject _owner;
        private readonly AttributeStore _defaults;
        private readonly int _mainThread = Environment.CurrentManagedThreadId;

        // Found along with the providers, so that a read searches the chain once.
        private IAttributeCombiner? _combinerOfRead;

        /// <summary>The combiner of <paramref name="defaults"/> serves a chain that has none.</summary>
        public ComponentChain(GameObject owner, AttributeStore defaults) => (_owner, _defaults) = (owner, defaults);

        public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers)
        {
            RequireMainThread(entityId);
            // An object that was never active is destroyed without OnDestroy.
            if (_owner == null)
                return;
            var lists = SpareLists.Count > 0 ? SpareLists.Pop() : new Lists();
            _owner.GetComponentsInParent(true, lists.Scripts);
            IAttributeCombiner? nearest = null;
            foreach (var script in lists.Scripts)
            {
                if (script is IAttributeModifierProvider provider && IsLive(script))
                    Ask(provider, attributeId, lists.Given, modifiers);
                if (nearest == null && script is IAttributeCombiner combiner && IsLive(script))
                    nearest = combiner;
            }
            _combinerOfRead = modifiers.Count > 0 ? nearest : null;
            lists.Scripts.Clear();
            SpareLists.Push(lists);
        }

        public float Combine(
            string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
        {
            RequireMainThread(entityId);
            var found = _combinerOfRead;
            _combinerOfRead = null;
            if ((found != null && IsLive(found) ? found : FindCombiner()) is { } combiner)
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
            var lists = SpareLists.Count > 0 ? SpareLists.Pop() : new Lists();
            _owner.GetComponentsInParent(true, lists.Scripts);
            var nearest = lists.Scripts.Find(static script => script is IAttributeCombiner && IsLive(script));
            lists.Scripts.Clear();
            SpareLists.Push(lists);
            return (IAttributeCombiner?)nearest;
        }

        private void Ask(
            IAttributeModifierProvider provider, string attributeId, List<AttributeModifier> given,
            List<AttributeModifier> modifiers)
        {
            var kept = modifiers.Count;
            try
            {
                provider.CollectModifiers(_owner, attributeId, given);
                // AddRange copies through a new array on Mono.
                for (var i = 0; i < given.Count; i++)
                {
                    // Left to the library, one bad number would cost every component's modifiers.
                    var modifier = given[i];
                    if (!float.IsFinite(modifier.value))
                        throw new ArithmeticException(
                            $"{provider.GetType().Name} gave '{attributeId}' NaN or infinity.");
                    modifiers.Add(modifier);
                }
            }
            catch (Exception exception)
            {
                modifiers.RemoveRange(kept, modifiers.Count - kept);
                AttributeStore.ReportProviderFailure(exception);
            }
            given.Clear();
        }

        private void RequireMainThread(string entityId)
        {
            if (Environment.CurrentManagedThreadId != _mainThread)
                throw new InvalidOperationException(
                    $"The components of '{entityId}' can be read only on the main thread.");
        }

        private sealed class Lists
        {
            public readonly List<MonoBehaviour> Scripts = new();
            public readonly List<AttributeModifier> Given = new();
        }
    }
}
