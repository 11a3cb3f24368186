#nullable enable
using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tally
{
    /// <summary>Writes to the console, which would take anything in angle brackets for a tag, as plain text.</summary>
    internal static class UnityConsole
    {
        public static void ReceiveTallyLog()
        {
            TallyLog.Warning = message => Debug.LogWarning(WithoutMarkup(message));
            TallyLog.Error = Report;
        }

        public static void Error(string message, Object? context) => Debug.LogError(WithoutMarkup(message), context);

        public static void Report(Exception exception) =>
            Debug.LogException(HasMarkup(exception) ? new QuotedException(exception) : exception);

        private static string WithoutMarkup(string text) => text.Replace("<", "<\u200B", StringComparison.Ordinal);

        private static bool HasMarkup(Exception? exception) => exception != null
            && (exception.Message.Contains('<', StringComparison.Ordinal) || HasMarkup(exception.InnerException));

        /// <summary>Has no inner exception, because the console would print that one's message as it is.</summary>
        private sealed class QuotedException : Exception
        {
            public QuotedException(Exception original)
                : base(WithoutMarkup($"{original.GetType().Name}: {original.Message}")) =>
                StackTrace = WithoutMarkup(original.ToString());

            public override string StackTrace { get; }
        }
    }
}
