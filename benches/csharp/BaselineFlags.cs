using System;
using System.Collections.Generic;

namespace Tally.Benchmarks
{
    internal interface IBaselineFlags
    {
        event Action<BaselineFlagChange>? Changed;

        void Join(IEventManager events);

        int GetInt(string key, int defaultValue = 0);

        string GetString(string key, string defaultValue = "");

        void SetInt(string key, int value);

        void SetString(string key, string value);
    }

    internal readonly struct BaselineFlag
    {
        public readonly FlagKind Kind;
        public readonly long Bits;
        public readonly string? Text;

        public BaselineFlag(FlagKind kind, long bits, string? text) => (Kind, Bits, Text) = (kind, bits, text);

        public int AsInt(int defaultValue = 0) => Kind == FlagKind.Int ? (int)Bits : defaultValue;
    }

    internal readonly struct BaselineFlagChange
    {
        public readonly string Key;
        public readonly BaselineFlag Old;
        public readonly BaselineFlag New;

        public BaselineFlagChange(string key, in BaselineFlag before, in BaselineFlag after)
        {
            Key = key;
            Old = before;
            New = after;
        }
    }

    internal sealed class BaselineFlagEvent : GameEvent
    {
        public BaselineFlagChange Change;
    }

    /// <summary>One dictionary of unboxed values, looked up once per call, with events for real changes.</summary>
    internal sealed class BaselineFlags : IBaselineFlags
    {
        private readonly Dictionary<string, Slot> _slots = new();
        private readonly BaselineFlagEvent _pooled = new();
        private IEventManager? _events;

        public event Action<BaselineFlagChange>? Changed;

        public void Join(IEventManager events) => _events = events;

        public int GetInt(string key, int defaultValue = 0) =>
            _slots.TryGetValue(key, out var slot) ? slot.Value.AsInt(defaultValue) : defaultValue;

        public string GetString(string key, string defaultValue = "") =>
            _slots.TryGetValue(key, out var slot) ? slot.Value.Text ?? defaultValue : defaultValue;

        public void SetInt(string key, int value) => Set(key, new BaselineFlag(FlagKind.Int, value, null));

        public void SetString(string key, string value) => Set(key, new BaselineFlag(FlagKind.String, 0, value));

        private void Set(string key, in BaselineFlag value)
        {
            if (!_slots.TryGetValue(key, out var slot))
                _slots[key] = slot = new Slot();
            if (slot.Value.Kind == value.Kind && slot.Value.Bits == value.Bits && slot.Value.Text == value.Text)
                return;
            var change = new BaselineFlagChange(key, slot.Value, value);
            slot.Value = value;
            Changed?.Invoke(change);
            if (_events == null)
                return;
            _pooled.Change = change;
            _events.TriggerEvent(_pooled);
        }

        private sealed class Slot
        {
            public BaselineFlag Value;
        }
    }

    /// <summary>Listeners by the type of their event, each shielded from the others' exceptions.</summary>
    internal sealed class BaselineEventManager : IEventManager
    {
        private readonly Dictionary<Type, object> _listeners = new();

        public void AddListener<T>(IEventListener<T> listener) where T : GameEvent => Of<T>().Add(listener);

        public void RemoveListener<T>(IEventListener<T> listener) where T : GameEvent => Of<T>().Remove(listener);

        public void TriggerEvent<T>(T evt) where T : GameEvent
        {
            var listeners = Of<T>();
            for (var i = 0; i < listeners.Count; i++)
            {
                try
                {
                    listeners[i].OnGameEvent(evt);
                }
                catch (Exception exception)
                {
                    Console.Error.WriteLine(exception);
                }
            }
        }

        private List<IEventListener<T>> Of<T>() where T : GameEvent
        {
            if (!_listeners.TryGetValue(typeof(T), out var listeners))
                _listeners[typeof(T)] = listeners = new List<IEventListener<T>>();
            return (List<IEventListener<T>>)listeners;
        }
    }
}
