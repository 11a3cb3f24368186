#nullable enable
using System;
using UnityEngine;

namespace Tally.Samples
{
    /// <summary>The bytes last only for the call. Any channel will do.</summary>
    public delegate void SendToServer(ReadOnlySpan<byte> answer);

    /// <summary>
    /// Makes the default world follow a server, over any transport. Call its three methods from the transport's
    /// events, on the main thread.
    /// </summary>
    public sealed class ReplicationClient : MonoBehaviour
    {
        private const float SecondsBetweenRetries = 1;

        private Replica? _replica;
        private SendToServer? _send;
        private (byte[] Message, string Cause)? _refused;
        private float _untilRetry;

        /// <summary>Call it for each connection, since a replica follows only one feed.</summary>
        public void Connect(SendToServer send)
        {
            Disconnect();
            (_replica, _send) = (DefaultWorld.Current.CreateReplica(), send);
        }

        public void Receive(ReadOnlySpan<byte> message)
        {
            if (_replica == null)
                return;
            Span<byte> answer = stackalloc byte[Replica.AnswerLength];
            try
            {
                _replica.Apply(message, answer);
            }
            catch (TallyException refusal) when (refusal.Error is TallyError.BadMessage or TallyError.Limit)
            {
                // As good as lost.
                return;
            }
            catch (TallyException refusal) when (refusal.Error == TallyError.Mismatch)
            {
                if (_refused?.Cause != refusal.Message)
                    TallyLog.Error(refusal);
                _refused = (message.ToArray(), refusal.Message);
                return;
            }
            if (_refused is { } refused && message.SequenceEqual(refused.Message))
                _refused = null;
            _send?.Invoke(answer);
        }

        /// <summary>The world keeps what it has, and can be written again.</summary>
        public void Disconnect()
        {
            _replica?.Dispose();
            (_replica, _send, _refused) = (null, null, null);
        }

        // A scene that is still loading may bring the missing definitions, and a reliable message comes only once.
        private void Update()
        {
            if (_refused is not { } refused || (_untilRetry -= Time.unscaledDeltaTime) > 0)
                return;
            _untilRetry = SecondsBetweenRetries;
            Receive(refused.Message);
        }

        private void OnDestroy() => Disconnect();
    }
}
