#nullable enable
using System;

namespace Tally.Editing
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
    }
}
