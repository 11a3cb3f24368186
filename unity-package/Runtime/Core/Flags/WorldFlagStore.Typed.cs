#nullable enable
using static System.BitConverter;

namespace Tally
{
    public partial class WorldFlagStore
    {
        public void SetBool(string key, bool value) => Put(key, FlagKind.Bool, value ? 1 : 0);
        public void SetInt(string key, int value) => Put(key, FlagKind.Int, value);
        public void SetLong(string key, long value) => Put(key, FlagKind.Int, value);
        public void SetFloat(string key, float value) => Put(key, FlagKind.Float, DoubleToInt64Bits(value));
        public void SetDouble(string key, double value) => Put(key, FlagKind.Float, DoubleToInt64Bits(value));
        public void SetString(string key, string? value) => Set(key, value);

        public void SetBool(FlagKey key, bool value) => Put(key, FlagKind.Bool, value ? 1 : 0);
        public void SetInt(FlagKey key, int value) => Put(key, FlagKind.Int, value);
        public void SetLong(FlagKey key, long value) => Put(key, FlagKind.Int, value);
        public void SetFloat(FlagKey key, float value) => Put(key, FlagKind.Float, DoubleToInt64Bits(value));
        public void SetDouble(FlagKey key, double value) => Put(key, FlagKind.Float, DoubleToInt64Bits(value));
        public void SetString(FlagKey key, string? value) => Set(key, value);

        public bool GetBool(string? key, bool defaultValue = false) =>
            _table.Peek(key, out var bits) == FlagKind.Bool ? bits != 0 : defaultValue;
        public int GetInt(string? key, int defaultValue = 0) =>
            _table.Peek(key, out var bits) == FlagKind.Int && bits == (int)bits ? (int)bits : defaultValue;
        public long GetLong(string? key, long defaultValue = 0) =>
            Peek(key).TryGetLong(out var value) ? value : defaultValue;
        public float GetFloat(string? key, float defaultValue = 0) => Peek(key).AsFloat(defaultValue);
        public double GetDouble(string? key, double defaultValue = 0) => Peek(key).AsDouble(defaultValue);
        public string GetString(string? key, string defaultValue = "") => _table.GetText(key) ?? defaultValue;

        public bool GetBool(FlagKey key, bool defaultValue = false) => Peek(key).AsBool(defaultValue);
        public int GetInt(FlagKey key, int defaultValue = 0) =>
            Peek(key).TryGetInt(out var value) ? value : defaultValue;
        public long GetLong(FlagKey key, long defaultValue = 0) =>
            Peek(key).TryGetLong(out var value) ? value : defaultValue;
        public float GetFloat(FlagKey key, float defaultValue = 0) => Peek(key).AsFloat(defaultValue);
        public double GetDouble(FlagKey key, double defaultValue = 0) => Peek(key).AsDouble(defaultValue);
        public string GetString(FlagKey key, string defaultValue = "") => Get(key).AsString(defaultValue);

        public bool TryGetBool(string? key, out bool value) => Peek(key).TryGetBool(out value);
        public bool TryGetInt(string? key, out int value) => Peek(key).TryGetInt(out value);
        public bool TryGetLong(string? key, out long value) => Peek(key).TryGetLong(out value);
        public bool TryGetFloat(string? key, out float value) => Peek(key).TryGetFloat(out value);
        public bool TryGetDouble(string? key, out double value) => Peek(key).TryGetDouble(out value);
        public bool TryGetString(string? key, out string value) => Get(key).TryGetString(out value);

        /// <inheritdoc cref="IWorldFlagService.GetNumber"/>
        public double GetNumber(string? key, double defaultValue = 0) => Peek(key).AsNumber(defaultValue);
        public double GetNumber(FlagKey key, double defaultValue = 0) => Peek(key).AsNumber(defaultValue);

        /// <inheritdoc cref="IWorldFlagService.Has"/>
        public bool Has(string? key) => Peek(key).Kind != FlagKind.None && (!MayHaveDeclarations || IsStored(key));

        public bool TryGetKind(string? key, out FlagKind kind) => (kind = Peek(key).Kind) != FlagKind.None;

        /// <inheritdoc cref="IWorldFlagService.Unset"/>
        public bool Unset(string key) => Set(key, default);
    }
}
