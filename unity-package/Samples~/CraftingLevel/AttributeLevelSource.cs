#nullable enable
using System;
using UnityEngine;

namespace Tally.Samples
{
    /// <summary>What a crafting system asks a crafter's object before it allows a recipe.</summary>
    public interface ICraftingLevelSource
    {
        int GetLevel();
    }

    /// <summary>Answers with an attribute's effective value, rounded down, so that gear and buffs count.</summary>
    [RequireComponent(typeof(AttributeContainer))]
    public sealed class AttributeLevelSource : MonoBehaviour, ICraftingLevelSource
    {
        [TallyId(StoreKind.Attributes), Tooltip("The attribute that is the level, such as smithing.")]
        public string attributeId = "";

        public int GetLevel()
        {
            var value = GetComponent<AttributeContainer>().GetEffective(attributeId);
            return (int)Math.Clamp(Math.Floor(value), int.MinValue, int.MaxValue);
        }
    }
}
