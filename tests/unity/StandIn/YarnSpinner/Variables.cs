#nullable enable
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using UnityEngine;

// The members of Yarn Spinner that the variable storage uses. No dialogue runs here.
namespace Yarn
{
    public enum VariableKind
    {
        Unknown,
        Stored,
        Smart,
    }

    public interface ISmartVariableEvaluator
    {
        bool TryGetSmartVariable<T>(string name, out T result);
    }

    public sealed class Program
    {
        public Dictionary<string, object> Initial { get; } = new();

        public HashSet<string> Smart { get; } = new();

        public VariableKind GetVariableKind(string name) =>
            Smart.Contains(name) ? VariableKind.Smart
            : Initial.ContainsKey(name) ? VariableKind.Stored
            : VariableKind.Unknown;

        public bool TryGetInitialValue<T>(string variableName, out T result)
        {
            var isKnown = Initial.TryGetValue(variableName, out var value);
            result = isKnown ? (T)value : default!;
            return isKnown;
        }
    }
}

namespace Yarn.Unity
{
    public abstract class VariableStorageBehaviour : MonoBehaviour
    {
        public Program? Program { get; set; }

        public ISmartVariableEvaluator? SmartVariableEvaluator { get; set; }

        public List<(string Name, object? Value)> Notified { get; } = new();

        public abstract bool Contains(string variableName);

        public abstract bool TryGetValue<T>(string variableName, [NotNullWhen(true)] out T? result);

        public abstract void SetValue(string variableName, string stringValue);

        public abstract void SetValue(string variableName, float floatValue);

        public abstract void SetValue(string variableName, bool boolValue);

        public abstract void Clear();

        public abstract (Dictionary<string, float>, Dictionary<string, string>, Dictionary<string, bool>)
            GetAllVariables();

        public abstract void SetAllVariables(
            Dictionary<string, float> floats, Dictionary<string, string> strings, Dictionary<string, bool> bools,
            bool clear = true);

        protected void NotifyVariableChanged<T>(string variableName, T newValue) =>
            Notified.Add((variableName, newValue));
    }
}
