#nullable enable
using System;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// A part of the world to show or hide. A value is sent if its store, its entity and its id are all shown.
    /// </summary>
    public readonly struct FeedScope
    {
        internal readonly uint Kind;
        internal readonly StoreKind Of;
        internal readonly NameOrKey Name;

        private FeedScope(uint kind, StoreKind store = default, NameOrKey name = default) =>
            (Kind, Of, Name) = (kind, store, name);

        /// <summary>Showing or hiding it forgets what was said of single entities.</summary>
        public static FeedScope AllEntities => new(TALLY_SCOPE_ALL_ENTITIES);

        /// <summary>Showing or hiding it forgets what was said of prefixes.</summary>
        public static FeedScope AllIds => new(TALLY_SCOPE_ALL_IDS);

        /// <summary><see cref="StoreKind.World"/> stands for every store.</summary>
        public static FeedScope Store(StoreKind store) => new(TALLY_SCOPE_STORE, store);

        /// <summary>It need not exist yet.</summary>
        public static FeedScope Entity(NameOrKey entity) =>
            new(TALLY_SCOPE_ENTITY, name: entity.IsAny ? throw new ArgumentNullException(nameof(entity)) : entity);

        /// <summary>
        /// Ids, flags and sections: "meta" covers "meta" and "meta.x", but not "metal". The longest that matches wins.
        /// </summary>
        public static FeedScope Prefix(string prefix) =>
            new(TALLY_SCOPE_PREFIX, name: prefix ?? throw new ArgumentNullException(nameof(prefix)));
    }
}
