#nullable enable
using System;
using System.Collections.Concurrent;
using System.Threading;
using UnityEngine;

namespace StandIn
{
    /// <summary>As in Unity, code that awaits on the main thread goes on there, in a later frame.</summary>
    internal sealed class MainThreadContext : SynchronizationContext
    {
        private readonly ConcurrentQueue<Action> _posted = new();

        public override void Post(SendOrPostCallback d, object? state) => _posted.Enqueue(() => d(state));

        public void RunPosted()
        {
            for (var left = _posted.Count; left > 0 && _posted.TryDequeue(out var work); left--)
            {
                try
                {
                    work();
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception);
                }
            }
        }
    }
}
