#nullable enable
using System;
using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;

namespace Tally
{
    /// <summary>Lets one part of a game find a service that another part set up. Safe from any thread.</summary>
    public static class ServiceRegistry
    {
        private static readonly ConcurrentDictionary<Type, object> Services = new();

        /// <summary>Lets an engine's session give its sections to a new save registry at once.</summary>
        internal static Action<ISaveOwnershipRegistry>? SavesRegistered { get; set; }

        /// <summary>Publishes a service under <typeparamref name="T"/>, replacing any earlier one.</summary>
        public static void Register<T>(T service) where T : class
        {
            Services[typeof(T)] = service ?? throw new ArgumentNullException(nameof(service));
            if (typeof(T) == typeof(IEventManager))
                EventListening.MoveTo((IEventManager)service);
            else if (typeof(T) == typeof(ISaveOwnershipRegistry))
                SavesRegistered?.Invoke((ISaveOwnershipRegistry)service);
        }

        /// <exception cref="InvalidOperationException">Nothing is registered under that type.</exception>
        public static T Get<T>() where T : class =>
            TryResolve<T>(out var service)
                ? service
                : throw new InvalidOperationException(
                    $"No {typeof(T).Name} is registered. Call ServiceRegistry.Register<{typeof(T).Name}> first.");

        public static bool TryResolve<T>([NotNullWhen(true)] out T? service) where T : class
        {
            service = Services.TryGetValue(typeof(T), out var found) ? (T)found : null;
            return service != null;
        }

        /// <summary>Returns whether there was a service to remove.</summary>
        public static bool Unregister<T>() where T : class => Services.TryRemove(typeof(T), out _);

        public static void Clear()
        {
            Services.Clear();
            EventListening.Forget();
        }
    }
}
