#nullable enable
using System.Collections.Generic;

namespace Tally
{
    /// <summary>Two common formulas. Neither applies until it is given to the store's <c>SetCombiner</c>.</summary>
    public static class ModifierCombiners
    {
        public const int Flat = 0;

        /// <summary>The kind of a modifier whose value 10 means +10%.</summary>
        public const int Percent = 1;

        /// <summary>Adds every modifier to the base, whatever its kind.</summary>
        public static IModifierCombiner Additive { get; } = new Sum();

        /// <summary>Adds the other modifiers, then scales by the sum of the <see cref="Percent"/> ones.</summary>
        public static IModifierCombiner FlatThenPercent { get; } = new ScaledSum();

        private sealed class Sum : IModifierCombiner
        {
            public float Combine(
                string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
            {
                // In double, as on the other hosts. Indexed, because foreach over an interface allocates.
                double sum = baseValue;
                for (int i = 0, count = modifiers.Count; i < count; i++)
                    sum += modifiers[i].value;
                return (float)sum;
            }
        }

        private sealed class ScaledSum : IModifierCombiner
        {
            public float Combine(
                string entityId, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
            {
                double flat = baseValue, percent = 100;
                for (int i = 0, count = modifiers.Count; i < count; i++)
                {
                    var modifier = modifiers[i];
                    if (modifier.kind == Percent)
                        percent += modifier.value;
                    else
                        flat += modifier.value;
                }
                return (float)(flat * percent / 100);
            }
        }
    }
}
