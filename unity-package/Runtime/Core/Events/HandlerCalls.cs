#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Calls one world's handlers when the library says that they are due, so that it need not call back.
    /// </summary>
    internal sealed unsafe class HandlerCalls
    {
        private readonly World _world;
        private readonly VersionWords _versions;
        private readonly List<Subscriber> _joining = new();

        // By the index in each one's handle.
        private Subscriber?[] _subscribers = Array.Empty<Subscriber>();

        public HandlerCalls(World world) => (_world, _versions) = (world, world.Versions);

        /// <summary>Comes before subscribing, since a call may be pulled before that returns.</summary>
        public void Expect(Subscriber subscriber)
        {
            lock (_joining)
                _joining.Add(subscriber);
        }

        /// <summary>Comes after subscribing, however that went.</summary>
        public void Settle(Subscriber subscriber)
        {
            lock (_joining)
            {
                _joining.Remove(subscriber);
                if (subscriber.HasEnded)
                    return;
                var index = Tag.Index(subscriber.Handle);
                if (index >= _subscribers.Length)
                    Array.Resize(ref _subscribers, Math.Max(index + 1, _subscribers.Length * 2));
                Volatile.Write(ref _subscribers[index], subscriber);
            }
        }

        public void Remove(Subscriber subscriber)
        {
            lock (_joining)
            {
                if (At(subscriber.Handle) == subscriber)
                    _subscribers[Tag.Index(subscriber.Handle)] = null;
            }
        }

        /// <summary>Plays out the turn that a write took. The other arguments are what its briefs leave out.</summary>
        public void Make(
            tally_written* written, string name, object? id, string? oldText, string? newText,
            tally_brief* ofPayee = null, string? payee = null)
        {
            var (call, token) = (0, (long)written->token);
            try
            {
                for (; call < written->call_count && (call == 0 || _versions.TrySwapToken(token, ++token)); call++)
                {
                    var subscriber = Find(call == 0 ? written->subscription : _versions.SubscriptionOf(call));
                    if (call < written->first_count)
                        subscriber?.Hear(&written->change, name, id, oldText, newText);
                    else
                        subscriber?.Hear(ofPayee, payee!, id, null, null);
                }
            }
            finally
            {
                // Even a thread that is aborted must end its turn.
                if (call < written->call_count || !_versions.TrySwapToken(token, 0))
                    Pull(0);
            }
        }

        public void Dispatch() => _world.Check(Pull(TALLY_PULL_DISPATCH));

        /// <summary>
        /// Returns the status of the first pull. A later one fails only if a handler has ended the world.
        /// </summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        private int Pull(uint options)
        {
            tally_call call;
            var status = tally_world_pull(_world.Handle, options, &call);
            for (var isDue = status == TALLY_OK && call.subscription != 0; isDue;)
            {
                Deliver(&call);
                isDue = !_versions.TrySwapToken((long)call.token, 0)
                    && tally_world_pull(_world.Handle, 0, &call) == TALLY_OK && call.subscription != 0;
            }
            GC.KeepAlive(this);
            return status;
        }

        private void Deliver(tally_call* call)
        {
            var hasReturned = false;
            try
            {
                Find(call->subscription)?.Deliver(call->changes, (int)call->count);
                hasReturned = true;
            }
            finally
            {
                if (!hasReturned)
                    Pull(0);
            }
        }

        /// <summary>Null if it has ended.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private Subscriber? Find(ulong handle) => At((long)handle) ?? FindOnceJoined((long)handle);

        private Subscriber? FindOnceJoined(long handle)
        {
            lock (_joining)
            {
                foreach (var subscriber in _joining)
                {
                    // The library writes the handle before it runs any handler, so this wait is short.
                    var wait = new SpinWait();
                    while (subscriber.Handle == 0 && !subscriber.HasEnded)
                        wait.SpinOnce();
                    if (subscriber.Handle == handle && !subscriber.HasEnded)
                        return subscriber;
                }
                return At(handle);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private Subscriber? At(long handle)
        {
            var subscribers = _subscribers;
            var index = Tag.Index(handle);
            return (uint)index < (uint)subscribers.Length && subscribers[index] is { } found && found.Handle == handle
                ? found
                : null;
        }
    }
}
