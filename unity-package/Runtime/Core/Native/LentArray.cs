#nullable enable
using System;

namespace Tally.Native
{
    internal static unsafe class LentArray
    {
        /// <summary>Converts the items, and frees the library's buffer.</summary>
        public static T[] Take<TNative, T>(ulong buffer, TNative* items, uint count, Converter<TNative, T> read)
            where TNative : unmanaged
        {
            using var owner = new Lent(buffer);
            var taken = new T[count];
            for (var i = 0; i < taken.Length; i++)
                taken[i] = read(items[i]);
            return taken;
        }
    }
}
