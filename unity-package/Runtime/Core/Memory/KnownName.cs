#nullable enable
using System.Runtime.CompilerServices;
using Tally.Native;

namespace Tally
{
    /// <summary>What is remembered under one name. It never comes to stand for another.</summary>
    internal class KnownName
    {
        public readonly string Name;
        public readonly int Hash;

        /// <summary>The string object with this text that the game keeps passing.</summary>
        public string Instance;

        /// <summary>From the address of that object, and of the last one that had to be found by its text.</summary>
        public int Place;
        public int LastMiss;

        private long _tag;

        public KnownName(string name) => (Name, Instance, Hash) = (name, name, NameHash.Of(name));

        /// <summary>Serves as a key, but keeps nothing alive, and so may have ended. 0 if there is none.</summary>
        public long Tag
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => Atomic.Load(ref _tag);
            set => Atomic.Store(ref _tag, value);
        }
    }
}
