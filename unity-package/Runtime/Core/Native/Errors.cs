#nullable enable
using System;
using System.IO;
using static Tally.Native.NativeMethods;

namespace Tally.Native
{
    /// <summary>Turns the calling thread's last failure into an exception.</summary>
    internal static unsafe class Errors
    {
        public static tally_error Last
        {
            get
            {
                tally_error error;
                _ = tally_error_get(&error);
                return error;
            }
        }

        public static void Check(int status)
        {
            if (status != TALLY_OK)
                Throw(status);
        }

        /// <summary>Tells the library why a callback failed, and returns the status for it to return.</summary>
        public static int Fail(string message)
        {
            fixed (char* pinned = message)
            {
                var text = new tally_text(pinned, message);
                _ = tally_error_set(&text);
            }
            return TALLY_ERROR_CALLBACK_FAILED;
        }

        public static string Describe(Exception exception) => $"{exception.GetType().Name}: {exception.Message}";

        public static void Throw(int status, Exception? inner = null)
        {
            var message = Last.message.ToString();
            throw status switch
            {
                TALLY_ERROR_INVALID_ARGUMENT or TALLY_ERROR_INVALID_KEY or TALLY_ERROR_INVALID_TEXT
                    or TALLY_ERROR_UNKNOWN_ID or TALLY_ERROR_INVALID_DEFINITION or TALLY_ERROR_SHORT_BUFFER
                    => (Exception)new ArgumentException(message),
                TALLY_ERROR_INVALID_HANDLE => new ObjectDisposedException(null, $"It was disposed: {message}"),
                TALLY_ERROR_FILE_NOT_FOUND => new FileNotFoundException(message),
                TALLY_ERROR_IO => new IOException(message),
                _ => new TallyException(ErrorOf(status), message, inner ?? CallbackFailures.CauseOf(message)),
            };
        }

        private static TallyError ErrorOf(int status) => status switch
        {
            TALLY_ERROR_DECLINED => TallyError.Declined,
            TALLY_ERROR_LIMIT => TallyError.Limit,
            TALLY_ERROR_CYCLE => TallyError.Cycle,
            TALLY_ERROR_NO_COMBINER => TallyError.NoCombiner,
            TALLY_ERROR_CALLBACK_FAILED => TallyError.CallbackFailed,
            TALLY_ERROR_DAMAGED_SAVE => TallyError.DamagedSave,
            TALLY_ERROR_NEWER_SAVE => TallyError.NewerSave,
            TALLY_ERROR_SUPERSEDED => TallyError.Superseded,
            TALLY_ERROR_READ_ONLY => TallyError.ReadOnly,
            TALLY_ERROR_BAD_MESSAGE => TallyError.BadMessage,
            TALLY_ERROR_MISMATCH => TallyError.Mismatch,
            _ => TallyError.Internal,
        };
    }
}
