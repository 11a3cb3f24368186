#nullable enable
using System;
using Object = UnityEngine.Object;

namespace Tally
{
    internal static class Refusal
    {
        /// <summary>Why Tally refuses the call, as text to show, or null if it does not.</summary>
        public static string? Of(Action call)
        {
            try
            {
                call();
                return null;
            }
            catch (Exception exception) when (exception is ArgumentException or TallyException or DllNotFoundException)
            {
                return exception.Message;
            }
        }

        /// <summary>For data from the inspector, where one mistake should not stop the rest.</summary>
        public static void Log(Action call, string outcome, Object? context)
        {
            if (Of(call) is { } cause)
                UnityConsole.Error($"{outcome}: {cause}", context);
        }
    }
}
