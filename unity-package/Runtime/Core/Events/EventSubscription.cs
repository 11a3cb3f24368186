#nullable enable
using System;
using System.Threading;

namespace Tally
{
    /// <summary>A filtered subscription made of a plain C# event, for a service that has no world.</summary>
    internal sealed class EventSubscription : IDisposable
    {
        private readonly HandlerOwner? _owner;
        private Action? _leave;

        public EventSubscription(Delegate handler, Action leave) =>
            (_leave, _owner) = (leave, HandlerOwner.Watch(handler, Dispose));

        public bool IsActive => _leave != null && _owner?.StillLives() != false;

        /// <summary>Null for "any".</summary>
        public static string? NameOf(NameOrKey filter) => filter.Key == 0
            ? filter.Name
            : throw new ArgumentException("Keys belong to a world, and this service has none. Filter by name.");

        public static bool IsUnder(string name, string? prefix, StringComparison comparison) =>
            string.IsNullOrEmpty(prefix)
            || (name.StartsWith(prefix, comparison) && (name.Length == prefix.Length || name[prefix.Length] == '.'));

        public void Dispose() => Interlocked.Exchange(ref _leave, null)?.Invoke();
    }
}
