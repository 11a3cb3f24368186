#nullable enable
using System;
using UnityEngine;
using static Tally.Markup;
using Object = UnityEngine.Object;

namespace Tally
{
    /// <summary>Writes to the console, which would take anything in angle brackets for a tag, as plain text.</summary>
    internal static class UnityConsole
    {
        public static void ReceiveTallyLog()
        {
            TallyLog.Warning = message => Debug.LogWarning(WithoutTags(message));
            TallyLog.Error = Report;
        }

        public static void Error(string message, Object? context) => Debug.LogError(WithoutTags(message), context);

        public static void Report(Exception exception) =>
            Debug.LogException(HasMarkup(exception) ? new QuotedException(exception) : exception);

        private static bool HasMarkup(Exception? exception) => exception != null
            && (exception.Message.Contains('<', StringComparison.Ordinal) || HasMarkup(exception.InnerException));

        /// <summary>Has no inner exception, because the console would print that one's message as it is.</summary>
        private sealed class QuotedException : Exception
        {
            public QuotedException(Exception original)
                : base(WithoutTags($"{original.GetType().Name}: {original.Message}")) =>
                StackTrace = WithoutTags(original.ToString());

            public override string StackTrace { get; }
        }
    }
}
