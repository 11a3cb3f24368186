#nullable enable
using System;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class AttributeStore
    {
        /// <summary>The combiner for the entities that have none on their chain.</summary>
        public IModifierCombiner? Combiner { get; private set; }

        /// <summary>The base and the modifiers on the entity's chain, combined and clamped.</summary>
        public float GetEffective(NameOrKey entity, NameOrKey id) =>
            Narrow(Effective.Get(entity.Name, entity.Key, KeyOfRegistered(id)));

        /// <summary>Makes an effective read, and says how its value came about.</summary>
        public AttributeExplanation Explain(NameOrKey entity, NameOrKey id)
        {
            using var reading = ModifierScratch.Current.Begin();
            using var pins = new Pins();
            tally_ref who = pins.Ref(entity), what = pins.Ref(id);
            tally_explanation explanation;
            World.Check(tally_attribute_explain(Handle, &who, &what, &explanation));
            using var owner = new Lent(explanation.buffer);
            return new AttributeExplanation(&explanation);
        }

        /// <summary>
        /// Asks the provider at each effective read of the entity and of its descendants, on the thread that reads,
        /// until the result is disposed or the entity removed.
        /// </summary>
        public IDisposable AddProvider(NameOrKey entity, IModifierProvider provider) =>
            new ProviderCallback(World, entity, provider ?? throw new ArgumentNullException(nameof(provider)));

        /// <summary>Sets the combiner for the entities that have none on their chain. Null clears it.</summary>
        public void SetCombiner(IModifierCombiner? combiner)
        {
            SetCombiner((tally_ref*)null, combiner);
            Combiner = combiner;
        }

        /// <summary>Sets the combiner of an entity and its descendants. Null clears it.</summary>
        public void SetCombiner(NameOrKey entity, IModifierCombiner? combiner)
        {
            using var pins = new Pins();
            var target = pins.Ref(entity);
            SetCombiner(&target, combiner);
        }

        /// <summary>Makes the child also collect from the parent's chain, after its own providers.</summary>
        public void SetParent(NameOrKey child, NameOrKey parent)
        {
            using var pins = new Pins();
            tally_ref below = pins.Ref(child), above = pins.Ref(parent);
            World.Check(tally_attribute_set_parent(Handle, &below, &above));
        }

        public void ClearParent(NameOrKey child)
        {
            using var pins = new Pins();
            var below = pins.Ref(child);
            World.Check(tally_attribute_set_parent(Handle, &below, null));
        }

        /// <summary>For a provider made of parts that it isolates itself: logs one, and counts it in Explain.</summary>
        internal static void ReportProviderFailure(Exception exception)
        {
            ModifierScratch.Current.FailedParts++;
            ProviderCallback.Report(exception);
        }

        /// <summary>Surrounds any call that may ask providers.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ModifierScratch.Scope BeginReading() => World.HasProviders ? ModifierScratch.Current.Begin() : default;

        private void SetCombiner(tally_ref* entity, IModifierCombiner? combiner) => World.Check(combiner == null
            ? tally_attribute_set_combiner(Handle, entity, null, null, null)
            : tally_attribute_set_combiner(
                Handle, entity, Trampolines.Combine, new CombinerCallback(World, combiner).Lend(),
                Trampolines.ReleaseCombiner));
    }
}
