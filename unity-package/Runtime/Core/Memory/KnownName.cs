#nullable enable
using System.Runtime.CompilerServices;
using Tally.Native;

namespace Tally
{
    /// <summary>What is remembered under one name. It never comes to stand for another.</summary>
    internal class KnownName
    {
        public readonly string Name;

        /// <summary>Its table sets this.</summary>
        public int Hash;

        private long _tag;

        public KnownName(string name) => Name = name;

        /// <summary>Serves as a key, but keeps nothing alive, and so may have ended. 0 if there is none.</summary>
        public long Tag
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => Atomic.Load(ref _tag);
            set => Atomic.Store(ref _tag, value);
        }
    }
}
