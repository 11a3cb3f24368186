#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>Gives a string field, or each string of a list, a picker of the project's ids.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TallyIdAttribute : PropertyAttribute
    {
        /// <param name="store"><see cref="StoreKind.World"/> offers the ids of every store.</param>
        public TallyIdAttribute(StoreKind store = StoreKind.World) => Store = store;

        /// <param name="storeField">The name of a serialized <see cref="StoreKind"/> field beside this one.</param>
        public TallyIdAttribute(string storeField) => StoreField = storeField;

        public StoreKind Store { get; }

        public string? StoreField { get; }
    }
}
