#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>The base that one container gives an attribute, in place of the definition's default.</summary>
    [Serializable]
    public sealed class StartingValue
    {
        [TallyId(StoreKind.Attributes), Tooltip("The attribute, such as maxHealth.")]
        public string attributeId = "";

        public float value;
    }
}
