#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Tally
{
    /// <summary>
    /// A component that modifies the attributes of each <see cref="AttributeContainer"/> on its object or below it,
    /// while it is enabled, whether or not its object is active.
    /// </summary>
    public interface IAttributeModifierProvider
    {
        /// <summary>If this throws, the exception is logged and the read goes on without this provider.</summary>
        /// <param name="owner">The object of the container being read.</param>
        /// <param name="attributeId">Spelt as it was registered.</param>
        /// <param name="modifiers">An empty list to add to. It is reused, so do not keep it.</param>
        void CollectModifiers(GameObject owner, string attributeId, List<AttributeModifier> modifiers);
    }
}
