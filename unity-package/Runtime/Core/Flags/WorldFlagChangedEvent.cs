#nullable enable

namespace Tally
{
    /// <summary>A flag change on the event manager. The object is reused: keep <see cref="Change"/>, not it.</summary>
    public sealed class WorldFlagChangedEvent : GameEvent
    {
        public FlagChange Change { get; set; }

        public string Key => Change.Key;

        public FlagKind Kind => Change.Kind;

        public object? OldValue => Change.OldValue;

        public object? NewValue => Change.NewValue;
    }
}
