#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tally.Samples
{
    /// <summary>The bytes last only for the call. A reliable channel must keep the order too.</summary>
    public delegate void SendToClient(ReadOnlySpan<byte> message, bool reliably);

    /// <summary>
    /// Keeps each client's world equal to this one, over any transport. Call its three methods from the transport's
    /// events, on the main thread.
    /// </summary>
    public sealed class ReplicationServer : MonoBehaviour
    {
        [Min(1)]
        public float sendsPerSecond = 20;

        [Tooltip("The most bytes that the transport sends unreliably. A longer message goes reliably.")]
        public int packetBytes = 1100;

        private readonly Dictionary<ulong, (Feed Feed, SendToClient Send)> _clients = new();
        private readonly List<ulong> _due = new();
        private float _untilSend;

        [NonSerialized]
        private byte[] _buffer = Array.Empty<byte>();

        /// <summary>Returns the client's feed, on which to hide what it must not see.</summary>
        public Feed Connect(ulong client, World world, SendToClient send)
        {
            Disconnect(client);
            var feed = world.CreateFeed();
            _clients.Add(client, (feed, send));
            return feed;
        }

        public void Receive(ulong client, ReadOnlySpan<byte> answer)
        {
            if (!_clients.TryGetValue(client, out var link))
                return;
            try
            {
                link.Feed.Acknowledge(answer);
            }
            catch (TallyException refusal) when (refusal.Error is TallyError.BadMessage or TallyError.Limit)
            {
                // As good as lost. Logging it would let any client fill the log.
            }
        }

        public void Disconnect(ulong client)
        {
            if (_clients.Remove(client, out var link))
                link.Feed.Dispose();
        }

        // Late, so that a message has this frame's changes. Unscaled, so that clients can join a paused game.
        private void LateUpdate()
        {
            _untilSend -= Time.unscaledDeltaTime;
            if (_untilSend > 0)
                return;
            _untilSend = Math.Max(0, _untilSend + (1 / sendsPerSecond));
            // A copy, since a transport may disconnect a client as it sends.
            _due.Clear();
            foreach (var client in _clients.Keys)
                _due.Add(client);
            foreach (var client in _due)
            {
                if (_clients.TryGetValue(client, out var link))
                    SendNext(link.Feed, link.Send);
            }
        }

        private void OnDestroy() => new List<ulong>(_clients.Keys).ForEach(Disconnect);

        private void SendNext(Feed feed, SendToClient send)
        {
            int length;
            while ((length = feed.Next(_buffer)) > _buffer.Length)
                _buffer = new byte[length + packetBytes];
            if (length == 0)
                return;
            var reliably = length > packetBytes;
            if (reliably)
                feed.MarkDelivered();
            send(_buffer.AsSpan(0, length), reliably);
        }
    }
}
