#nullable enable
using System;

namespace Tally
{
    /// <summary>The failures that no exception of the class library describes.</summary>
    public enum TallyError
    {
        /// <summary>A fault in Tally itself.</summary>
        Internal,

        /// <summary>A spend, a transfer or a requirement stopped a transaction.</summary>
        Declined,

        Limit,
        Cycle,
        NoCombiner,

        /// <summary>
        /// A combiner threw or gave a number that is not finite, or a section's owner threw or refused.
        /// </summary>
        CallbackFailed,

        DamagedSave,
        NewerSave,

        /// <summary>The file already holds a later save, or the world a later load.</summary>
        Superseded,

        /// <summary>The world is a replica, which only its server changes.</summary>
        ReadOnly,

        /// <summary>A replication message or answer is cut, damaged, or for another feed.</summary>
        BadMessage,

        /// <summary>A replica lacks an id that its server sent, or defines it differently.</summary>
        Mismatch,
    }

    /// <summary>A call was refused, and changed nothing.</summary>
    public sealed class TallyException : Exception
    {
        internal TallyException(TallyError error, string message, Exception? cause) : base(message, cause) =>
            Error = error;

        public TallyError Error { get; }
    }
}
