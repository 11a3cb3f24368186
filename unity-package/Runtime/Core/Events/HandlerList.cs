#nullable enable
using System;
using System.Collections.Generic;

namespace Tally
{
    /// <summary>
    /// Backs a C# event with one subscription per handler, so that each is isolated from the others' exceptions and
    /// follows the library's rules on joining and leaving during a delivery.
    /// </summary>
    internal sealed class HandlerList<T> where T : Delegate
    {
        private readonly List<(T Handler, IDisposable Subscription)> _entries = new();

        public void Add(T? handlers, Func<T, IDisposable> subscribe)
        {
            foreach (var handler in Split(handlers))
            {
                var subscription = subscribe((T)handler);
                lock (_entries)
                    _entries.Add(((T)handler, subscription));
                if (subscription is Subscriber subscriber)
                    subscriber.Dropped = () => Take(entry => entry.Subscription == subscription);
            }
        }

        public void Remove(T? handlers)
        {
            foreach (var handler in Split(handlers))
                Take(entry => entry.Handler.Equals(handler))?.Dispose();
        }

        /// <summary>Ends every subscription, and returns the handlers as one delegate.</summary>
        public T? RemoveAll()
        {
            T? all;
            lock (_entries)
                all = (T?)Delegate.Combine(_entries.ConvertAll(entry => (Delegate)entry.Handler).ToArray());
            Remove(all);
            return all;
        }

        private IDisposable? Take(Predicate<(T Handler, IDisposable Subscription)> wanted)
        {
            lock (_entries)
            {
                var at = _entries.FindLastIndex(wanted);
                if (at < 0)
                    return null;
                var subscription = _entries[at].Subscription;
                _entries.RemoveAt(at);
                return subscription;
            }
        }

        private static Delegate[] Split(T? handlers) => handlers?.GetInvocationList() ?? Array.Empty<Delegate>();
    }
}
