#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using UnityEngine;
using Yarn;
using Yarn.Unity;

namespace Tally
{
    /// <summary>
    /// Keeps Yarn Spinner's variables in the default world's flags, so that its saves hold them. <c>$met_ada</c> is
    /// the flag <c>yarn.met_ada</c>, unless it is linked to one of the game's.
    /// </summary>
    [AddComponentMenu("Tally/Yarn Flag Storage")]
    public sealed class YarnFlagStorage : VariableStorageBehaviour
    {
        private const string DefaultPrefix = "yarn";

        [SerializeField, Tooltip("Yarn's own flags go under this. Blank stands for \"yarn\".")]
        private string prefix = DefaultPrefix;

        [SerializeField, Tooltip("Variables that read and write the game's own flags.")]
        private Link[] links = Array.Empty<Link>();

        private static WorldFlagStore Flags => DefaultWorld.Current.Flags;

        // Never empty, or Clear would take the game's flags too.
        private string Prefix => prefix.Trim().TrimEnd('.') is { Length: > 0 } given ? given : DefaultPrefix;

        public override bool Contains(string variableName) => Flags.TryGetKind(KeyOf(variableName), out _);

        public override bool TryGetValue<T>(string variableName, [NotNullWhen(true)] out T result)
        {
            result = default!;
            if (Program?.GetVariableKind(variableName) == VariableKind.Smart)
                return SmartVariableEvaluator != null
                    && SmartVariableEvaluator.TryGetSmartVariable(variableName, out result);
            if (Read(variableName) is not T found)
                return false;
            result = found;
            return true;
        }

        public override void SetValue(string variableName, string stringValue)
        {
            Write(variableName, stringValue);
            NotifyVariableChanged(variableName, stringValue);
        }

        public override void SetValue(string variableName, bool boolValue)
        {
            Write(variableName, boolValue);
            NotifyVariableChanged(variableName, boolValue);
        }

        public override void SetValue(string variableName, float floatValue)
        {
            Write(variableName, ToNumber(floatValue, Flags.Get(KeyOf(variableName))));
            NotifyVariableChanged(variableName, floatValue);
        }

        /// <summary>Unsets the flags under the prefix. Linked flags are the game's, and stay.</summary>
        public override void Clear() => ClearExcept(Array.Empty<string>());

        public override (Dictionary<string, float>, Dictionary<string, string>, Dictionary<string, bool>)
            GetAllVariables()
        {
            var linked = links.Select(link => link.Name).Where(name => Flags.Has(KeyOf(name)));
            var all = OwnVariables().Union(linked).ToDictionary(name => name, name => ToYarn(Flags.Get(KeyOf(name))));
            return (OfType<float>(all), OfType<string>(all), OfType<bool>(all));
        }

        public override void SetAllVariables(
            Dictionary<string, float> floats, Dictionary<string, string> strings, Dictionary<string, bool> bools,
            bool clear = true)
        {
            foreach (var (name, value) in floats)
                SetValue(name, value);
            foreach (var (name, value) in strings)
                SetValue(name, value);
            foreach (var (name, value) in bools)
                SetValue(name, value);
            // Last, so that an int flag stays an int and its observers see no gap.
            if (clear)
                ClearExcept(floats.Keys.Concat(strings.Keys).Concat(bools.Keys));
        }

        /// <summary>Yarn has only floats. An int flag stays an int, and keeps digits that a float lacks.</summary>
        private static FlagValue ToNumber(float value, FlagValue present)
        {
            if (ToYarn(present) is float same && same == value)
                return present;
            var isWhole = value == Math.Floor(value) && Math.Abs(value) < long.MaxValue;
            return present.Kind == FlagKind.Int && isWhole ? (long)value : (FlagValue)(double)value;
        }

        private static bool IsStorable(FlagValue value) => double.IsFinite(value.AsNumber());

        private static object? ToYarn(FlagValue value) =>
            value.Kind is FlagKind.Int or FlagKind.Float ? (float)value.AsNumber() : value.Boxed;

        private static Dictionary<string, T> OfType<T>(Dictionary<string, object?> all) =>
            all.Where(it => it.Value is T).ToDictionary(it => it.Key, it => (T)it.Value!);

        private object? Read(string variableName)
        {
            var (stored, initial) = (ToYarn(Flags.Get(KeyOf(variableName))), InitialValue(variableName));
            if (stored == null || initial == null || stored.GetType() == initial.GetType())
                return stored ?? initial;
            Debug.LogWarning(
                $"{variableName} reads its initial value, as the flag '{KeyOf(variableName)}' is of another type.");
            return initial;
        }

        private IConvertible? InitialValue(string variableName) =>
            Program != null && Program.TryGetInitialValue<IConvertible>(variableName, out var initial) ? initial : null;

        private void Write(string variableName, FlagValue value)
        {
            var key = KeyOf(variableName);
            try
            {
                Flags.Set(key, value);
            }
            catch (ArgumentException) when (LinkOf(variableName) == null && !Flags.IsDeclared(key) && IsStorable(value))
            {
                // The world takes only declared flags. Yarn's compiler has already ruled out a typo.
                Flags.Declare(new FlagDefinition(key, DefaultOf(variableName, value.Kind)));
                Flags.Set(key, value);
            }
        }

        private FlagValue DefaultOf(string variableName, FlagKind kind) => (kind, InitialValue(variableName)) switch
        {
            (FlagKind.Bool, var initial) => (FlagValue)(initial is true),
            (FlagKind.String, var initial) => initial as string,
            (_, var initial) => initial as float? ?? 0.0,
        };

        private void ClearExcept(IEnumerable<string> spared)
        {
            var unsetting = new Transaction();
            foreach (var name in OwnVariables().Except(spared))
                unsetting.UnsetFlag(KeyOf(name));
            Flags.World.Apply(unsetting);
        }

        private IEnumerable<string> OwnVariables() => Flags.GetUnder(Prefix)
            .Where(flag => flag.Key != Prefix)
            .Select(flag => "$" + flag.Key[(Prefix.Length + 1)..])
            .Where(name => LinkOf(name) == null);

        private string? LinkOf(string variableName) => Array.Find(links, link => link.Name == variableName).flag;

        private string KeyOf(string variableName) => variableName.StartsWith('$')
            ? LinkOf(variableName) ?? $"{Prefix}.{variableName[1..]}"
            : throw new ArgumentException($"A Yarn variable's name starts with $, and '{variableName}' does not.");

        [Serializable]
        public struct Link
        {
            [Tooltip("Such as $mill_done.")]
            public string variable;

            [Tooltip("Such as quest.mill.done.")]
            public string flag;

            public Link(string variable, string flag) => (this.variable, this.flag) = (variable, flag);

            internal string Name => variable.StartsWith('$') ? variable : "$" + variable;
        }
    }
}
