#nullable enable
using System.Collections.Generic;
using Tally.Native;
using static Tally.AttributeStore;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>How an effective value came about.</summary>
    public sealed class AttributeExplanation
    {
        internal unsafe AttributeExplanation(tally_explanation* read)
        {
            var (scratch, modifiers) = (ModifierScratch.Current, new List<AttributeModifier>());
            scratch.Recall(read->modifiers, read->modifier_count, modifiers);
            (Modifiers, FailedProviders) = (modifiers, (int)read->failed_providers + scratch.FailedParts);
            (Base, Combined, Value) = (Narrow(read->base_value), Narrow(read->combined), Narrow(read->value));
            Min = (read->bounds & TALLY_HAS_MINIMUM) != 0 ? Narrow(read->minimum) : null;
            Max = (read->bounds & TALLY_HAS_MAXIMUM) != 0 ? Narrow(read->maximum) : null;
        }

        public float Base { get; }

        public IReadOnlyList<AttributeModifier> Modifiers { get; }

        /// <summary>The providers whose modifiers were dropped.</summary>
        public int FailedProviders { get; }

        public float Combined { get; }

        public float? Min { get; }

        public float? Max { get; }

        /// <summary><see cref="Combined"/>, clamped.</summary>
        public float Value { get; }

        public override string ToString() => $"{Value}, from a base of {Base} and {Modifiers.Count} modifiers";
    }
}
