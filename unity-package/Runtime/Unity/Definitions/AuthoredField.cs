#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>One of the game's own fields, on a definition asset.</summary>
    [Serializable]
    internal sealed class AuthoredField
    {
        public const string Tooltip = "The game's own data, such as a weight. The store's GetField reads it by name.";

        public string name = "";
        public AuthoredValue value = new();

        public static IDictionary<string, FlagValue> Copy(AuthoredField[] fields, IDictionary<string, FlagValue> into)
        {
            foreach (var field in fields)
            {
                if (!into.TryAdd(field.name, field.value.ToValue()))
                    throw new ArgumentException($"two fields are named '{field.name}'");
            }
            return into;
        }

        /// <summary>Equal for equal fields.</summary>
        public static string Summary(IEnumerable<KeyValuePair<string, FlagValue>> fields) =>
            string.Join("\n", fields.Select(field => $"{field.Key} {field.Value.Kind} {field.Value}"));
    }
}
