#nullable enable
using System;
using System.Collections.Generic;

namespace Tally.Native
{
    /// <summary>
    /// Exceptions that the game's callbacks threw on this thread. The library knows each only by its description, and
    /// quotes that in an error or in its log. Finding the exception again lets it be reported once, with its stack.
    /// </summary>
    internal static class CallbackFailures
    {
        /// <summary>Several wait at once only while a failed load is taken back. Some are never quoted.</summary>
        private const int MostWaiting = 8;

        [ThreadStatic]
        private static List<(string Description, Exception Exception, bool IsLogged)>? _waiting;

        /// <summary>Returns the description, for the library.</summary>
        public static string Note(Exception exception, bool isLogged = false)
        {
            var description = Errors.Describe(exception);
            if ((_waiting ??= new()).Count == MostWaiting)
                _waiting.RemoveAt(0);
            _waiting.Add((description, exception, isLogged));
            return description;
        }

        /// <summary>The exception that an error's message quotes, or null.</summary>
        public static Exception? CauseOf(string message) => Take(message).Exception;

        /// <summary>Passes on a line of the library's log.</summary>
        public static void Log(string message)
        {
            var (cause, isLogged) = Take(message);
            if (cause == null)
                TallyLog.Warn(message);
            else if (!isLogged)
                TallyLog.Report(new TallyException(TallyError.CallbackFailed, message, cause));
        }

        private static (Exception? Exception, bool IsLogged) Take(string message)
        {
            for (var i = (_waiting?.Count ?? 0) - 1; i >= 0; i--)
            {
                var (description, exception, isLogged) = _waiting![i];
                if (!message.Contains(description, StringComparison.Ordinal))
                    continue;
                _waiting.RemoveAt(i);
                return (exception, isLogged);
            }
            return default;
        }
    }
}
