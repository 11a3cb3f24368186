#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The client's end of replication, for one <see cref="Feed"/>. Its world refuses writes until this is disposed,
    /// and then keeps its state. It has no finalizer, which would allow writes again at a time that nobody chose.
    /// </summary>
    public sealed unsafe class Replica : IDisposable
    {
        /// <summary>The length of every answer.</summary>
        public const int AnswerLength = (int)TALLY_ANSWER_BYTES;

        private readonly ulong _handle;

        internal Replica(World world)
        {
            World = world;
            // What jobs have staged can be taken only while the world takes writes.
            world.Consumption.Flush(StoreKind.World);
            ulong handle;
            world.Check(tally_replica_create(world.Handle, &handle));
            _handle = handle;
        }

        public World World { get; }

        /// <summary>
        /// Takes a message whole, runs handlers with <see cref="ChangeCause.Replicate"/>, and returns the answer for
        /// <see cref="Feed.Acknowledge"/>. A late or repeated message changes nothing, and is answered too.
        /// </summary>
        /// <exception cref="TallyException">The message is bad, or the definitions disagree.</exception>
        public byte[] Apply(ReadOnlySpan<byte> message)
        {
            var answer = new byte[AnswerLength];
            Apply(message, answer);
            return answer;
        }

        /// <summary>The same with no allocation. Returns the answer's length.</summary>
        public int Apply(ReadOnlySpan<byte> message, Span<byte> answer)
        {
            if (answer.Length < AnswerLength)
                throw new ArgumentException($"An answer needs {AnswerLength} bytes.", nameof(answer));
            tally_answer given;
            fixed (byte* pinned = message)
            {
                var bytes = new tally_text(pinned, message.Length);
                World.Check(tally_replica_apply(World.Handle, _handle, &bytes, &given));
            }
            new ReadOnlySpan<byte>(given.bytes, AnswerLength).CopyTo(answer);
            // A handler may have ended the world.
            if (!World.IsDisposed)
                World.Consumption.Refresh(StoreKind.World);
            return AnswerLength;
        }

        public void Dispose() => World.CheckUnlessEnded(tally_replica_destroy(World.Handle, _handle));
    }
}
