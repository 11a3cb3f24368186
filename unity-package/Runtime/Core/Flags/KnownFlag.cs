#nullable enable
using System.Threading;
using Tally.Native;

namespace Tally
{
    /// <summary>One remembered flag. A memo cannot hold a string, so that has a stamp of its own.</summary>
    internal sealed unsafe class KnownFlag : KnownName
    {
        /// <summary>A longer string is copied from the library at each read.</summary>
        private const int LongestText = 4096;

        public readonly long* Word;
        public Memo Memo;
        public long TextStamp;
        public string? Text;

        public KnownFlag(string name, long* word) : base(name) => Word = word;

        /// <summary>
        /// The text goes in before its stamp, and never gives way to an older one, just as in a memo.
        /// </summary>
        public void KeepText(string text, long stamp)
        {
            lock (this)
            {
                if (stamp <= TextStamp || text.Length > LongestText)
                    return;
                Volatile.Write(ref Text, text);
                Atomic.Store(ref TextStamp, stamp);
            }
        }
    }
}
