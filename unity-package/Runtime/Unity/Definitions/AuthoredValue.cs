#nullable enable
using System;

namespace Tally
{
    /// <summary>A <see cref="FlagValue"/> that Unity can serialize. Only the field of its kind counts.</summary>
    [Serializable]
    internal sealed class AuthoredValue
    {
        public AuthoredKind kind;
        public bool boolValue;
        public long intValue;
        public double floatValue;
        public string stringValue = "";

        public FlagValue ToValue() => kind switch
        {
            AuthoredKind.Bool => boolValue,
            AuthoredKind.Int => intValue,
            AuthoredKind.Float => floatValue,
            _ => (FlagValue)stringValue,
        };
    }

    internal enum AuthoredKind
    {
        Bool,
        Int,
        Float,
        String,
    }
}
