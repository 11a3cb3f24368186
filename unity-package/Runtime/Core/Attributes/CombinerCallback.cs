#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>A combiner that has been set.</summary>
    internal sealed unsafe class CombinerCallback : Callback
    {
        private volatile IModifierCombiner? _combiner;

        public CombinerCallback(World world, IModifierCombiner combiner) : base(world) => _combiner = combiner;

        /// <summary>Null once it has been released.</summary>
        public IModifierCombiner? Combiner => _combiner;

        public float Combine(tally_query* query, tally_modifier* collected, uint count)
        {
            var scratch = ModifierScratch.Current;
            var modifiers = scratch.Rent();
            try
            {
                scratch.Recall(collected, count, modifiers);
                return _combiner!.Combine(
                    World.EntityNames.Name(&query->entity), World.AttributeNames.Name(&query->attribute),
                    AttributeStore.Narrow(query->base_value), modifiers);
            }
            finally
            {
                scratch.Return(modifiers);
            }
        }

        protected override void End() => _combiner = null;
    }
}
