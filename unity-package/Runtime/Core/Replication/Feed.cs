#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The server's end of replication, for one client. Its messages and their answers may be lost, repeated and
    /// reordered. Dispose it when the client leaves.
    /// </summary>
    public sealed unsafe class Feed : IDisposable
    {
        private readonly ulong _handle;
        private volatile bool _lastDidNotFit;

        internal Feed(World world)
        {
            World = world;
            ulong handle;
            world.Check(tally_feed_create(world.Handle, &handle));
            _handle = handle;
        }

        ~Feed() => Destroy();

        public World World { get; }

        /// <summary>The bytes that bring the client up to date, or null if it has acknowledged everything.</summary>
        public byte[]? Next()
        {
            var message = Lend();
            _lastDidNotFit = false;
            return message.text.length == 0 ? null : message.TakeBytes();
        }

        /// <summary>
        /// Like <see cref="Next()"/>, with no allocation. Returns the message's length, which is 0 if there is none.
        /// If that is more than the span holds, nothing is written or lost: call again with a longer one.
        /// </summary>
        public int Next(Span<byte> destination)
        {
            var message = Lend();
            using var owner = new Lent(message.buffer);
            var bytes = new ReadOnlySpan<byte>(message.text.data, (int)message.text.length);
            _lastDidNotFit = !bytes.TryCopyTo(destination);
            return bytes.Length;
        }

        /// <summary>Takes what the client's <see cref="Replica"/> returned.</summary>
        /// <exception cref="TallyException">It is cut, damaged, or for another feed.</exception>
        public void Acknowledge(ReadOnlySpan<byte> answer)
        {
            fixed (byte* pinned = answer)
            {
                var bytes = new tally_text(pinned, answer.Length);
                Check(tally_feed_acknowledge(World.Handle, _handle, &bytes));
            }
        }

        /// <summary>Says that the last message went over a reliable, ordered channel, so it is not repeated.</summary>
        /// <exception cref="InvalidOperationException">That message did not fit its span.</exception>
        public void MarkDelivered()
        {
            if (_lastDidNotFit)
                throw new InvalidOperationException("The last message did not fit its span, so it was not sent.");
            Check(tally_feed_mark_delivered(World.Handle, _handle));
        }

        /// <summary>A new feed shows everything, so set its view before the first message.</summary>
        public Feed Show(FeedScope scope) => SetVisible(scope, 1);

        /// <summary>What leaves the view leaves the replica, with the next message.</summary>
        public Feed Hide(FeedScope scope) => SetVisible(scope, 0);

        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        private tally_string Lend()
        {
            tally_string message;
            Check(tally_feed_next(World.Handle, _handle, &message));
            return message;
        }

        private Feed SetVisible(FeedScope scope, uint isVisible)
        {
            fixed (char* name = scope.Name.Name)
            {
                var native = new tally_scope
                {
                    kind = scope.Kind,
                    store = (uint)scope.Of,
                    name = new tally_ref(scope.Name.Key, name, scope.Name.Name),
                };
                Check(tally_feed_set_visible(World.Handle, _handle, &native, isVisible));
            }
            return this;
        }

        private void Check(int status)
        {
            World.Check(status);
            GC.KeepAlive(this);
        }

        // The only failure is that it, or its world, has ended.
        private void Destroy() => _ = _handle == 0 ? TALLY_OK : tally_feed_destroy(World.Handle, _handle);
    }
}
