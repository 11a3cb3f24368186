#nullable enable
using System;

namespace Tally
{
    /// <summary>Keeps text as text where Unity would read markup, by adding spaces that have no width.</summary>
    internal static class Markup
    {
        /// <summary>For the console and the editor, which take anything in angle brackets for a tag.</summary>
        public static string WithoutTags(string text) => text.Replace("<", "<\u200B", StringComparison.Ordinal);

        /// <summary>For TextMeshPro, which also reads escapes, and takes an escaped bracket for a real one.</summary>
        public static string WithoutTagsOrEscapes(string text) =>
            WithoutTags(text).Replace("\\", "\\\u200B", StringComparison.Ordinal);
    }
}
