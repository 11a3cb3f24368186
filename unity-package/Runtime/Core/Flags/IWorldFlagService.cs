#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>
    /// Global flags under exact keys. A write overwrites the kind too. A read never throws on any key, and gives the
    /// default for a flag that is missing, of another kind, or too large for the type asked for.
    /// The members that have a body are optional in an implementation of your own.
    /// </summary>
    public interface IWorldFlagService
    {
        /// <summary>Raised when a write changes a flag's kind or value.</summary>
        event Action<FlagChange> Changed;

        /// <summary>A new list of the keys that are set, in order.</summary>
        IReadOnlyList<string> Keys { get; }

        /// <summary>Connects to the save registry and the event manager. Calling it again has no effect.</summary>
        void Initialize()
        {
        }

        /// <summary>Disconnects from both. The flags stay.</summary>
        void Shutdown()
        {
        }

        void SetBool(string key, bool value);
        void SetInt(string key, int value);
        void SetLong(string key, long value) => SetInt(key, FlagDefaults.Narrow(value));
        void SetFloat(string key, float value);
        void SetDouble(string key, double value) => SetFloat(key, FlagDefaults.Narrow(value));
        void SetString(string key, string? value);

        bool GetBool(string? key, bool defaultValue = false);
        int GetInt(string? key, int defaultValue = 0);
        long GetLong(string? key, long defaultValue = 0) => TryGetLong(key, out var value) ? value : defaultValue;
        float GetFloat(string? key, float defaultValue = 0);
        double GetDouble(string? key, double defaultValue = 0) =>
            TryGetDouble(key, out var value) ? value : defaultValue;
        string GetString(string? key, string defaultValue = "");

        bool TryGetBool(string? key, out bool value);
        bool TryGetInt(string? key, out int value);
        bool TryGetFloat(string? key, out float value);
        bool TryGetString(string? key, out string value);

        bool TryGetLong(string? key, out long value)
        {
            var found = TryGetInt(key, out var narrow);
            value = narrow;
            return found;
        }

        bool TryGetDouble(string? key, out double value)
        {
            var found = TryGetFloat(key, out var narrow);
            value = narrow;
            return found;
        }

        /// <summary>Reads an int or a float.</summary>
        double GetNumber(string? key, double defaultValue = 0) =>
            TryGetLong(key, out var whole) ? whole : GetDouble(key, defaultValue);

        /// <summary>Whether the flag is set. A declared flag that merely reads its default is not.</summary>
        bool Has(string? key);

        bool TryGetKind(string? key, out FlagKind kind);

        /// <summary>Returns whether the flag was set.</summary>
        bool Unset(string key);

        /// <summary>A new list of every flag, in key order.</summary>
        IReadOnlyList<KeyValuePair<string, FlagValue>> GetAll();

        /// <summary>Unsets every flag, raising <see cref="World.Reloaded"/> instead of changes.</summary>
        void Clear();

        /// <summary>The flags' save section, as JSON.</summary>
        string CaptureSnapshot();

        /// <summary>Replaces every flag, raising <see cref="World.Reloaded"/> instead of changes.</summary>
        void RestoreSnapshot(string snapshot);

        /// <summary>Hears one key or one dotted prefix, or every flag, until the result is disposed.</summary>
        IDisposable Subscribe(Action<FlagChange> handler, NameOrKey key = default, string? prefix = null) =>
            FlagDefaults.Subscribe(this, handler, key, prefix);

        /// <summary>Gives the value now and whenever it differs, after a load too, until it is disposed.</summary>
        IDisposable Observe(string key, Action<FlagValue> handler) => FlagDefaults.Observe(this, key, handler);
    }
}
