#nullable enable
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The library's words that say when something remembered is out of date. They may be read even after the world has
    /// ended. They take memory, so a world gets them only once it is in steady use.
    /// </summary>
    internal sealed unsafe class VersionWords
    {
        private const int CallsBeforeAsking = 16;
        private const int CallsBeforeAskingAgain = 1 << 14;

        private readonly ulong _world;
        private volatile long* _words;
        private int _callsLeft = CallsBeforeAsking;

        public VersionWords(ulong world) => _world = world;

        /// <summary>Counts a call that would like to remember something, and says whether it may.</summary>
        public bool AreReady()
        {
            if (_words == null && Interlocked.Decrement(ref _callsLeft) == 0)
            {
                // Only so many worlds have words at one time.
                ulong* words;
                if (tally_world_versions(_world, &words) == TALLY_OK)
                    _words = (long*)words;
                Volatile.Write(ref _callsLeft, CallsBeforeAskingAgain);
            }
            return _words != null;
        }

        /// <summary>Only once they are ready.</summary>
        public long* At(uint position) => _words + position;

        /// <summary>Whether a value with this stamp is current. Load the stamp, then the value, and then call this.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool Allow(long stamp, long* word, long* everything) =>
            ((stamp - Atomic.Load(ref *word)) | (stamp - Atomic.Load(ref *everything))) >= 0;

        /// <summary>Who gets a later call of this thread's turn, once the token has been swapped for it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ulong SubscriptionOf(int call) => (ulong)Atomic.Load(ref _words[TALLY_WORD_TURN + call]);

        /// <summary>Moves a turn on without the library, unless that has taken its token back.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TrySwapToken(long token, long next)
        {
            var words = _words;
            return token != 0 && words != null
                && Interlocked.CompareExchange(ref words[TALLY_WORD_TURN], next, token) == token;
        }
    }
}
