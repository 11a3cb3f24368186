#nullable enable
using System;

namespace Tally
{
    /// <summary>One store, or the world with all of them.</summary>
    public enum StoreKind
    {
        World,
        Ledger,
        Flags,
        Consumption,
        Attributes,
        Sections,
        Effects,
    }

    /// <summary>What the stores share. One made with <c>new</c> owns a private world.</summary>
    public abstract class WorldStore : IDisposable
    {
        private protected readonly ulong Handle;

        private readonly bool _ownsWorld;

        private protected WorldStore(World? world, StoreKind kind)
        {
            (World, Kind, _ownsWorld) = (world ?? new World(this), kind, world == null);
            Handle = World.Handle;
        }

        public World World { get; }

        internal StoreKind Kind { get; }

        /// <summary>This store's part of the save, as JSON.</summary>
        public string SaveSection() => World.Save(Kind).Take();

        /// <summary>Loads what <see cref="SaveSection"/> gave. On an error nothing changes.</summary>
        public LoadReport LoadSection(string json, LoadMode mode = LoadMode.Replace) => World.Load(Kind, json, mode);

        /// <summary>Returns every value to its default, raising <see cref="World.Reloaded"/> and no changes.</summary>
        public void Clear() => World.Reset(Kind);

        /// <summary>Disposes the world only if it is this store's private one.</summary>
        public void Dispose()
        {
            OnDisposing();
            if (_ownsWorld)
                World.Dispose();
            GC.SuppressFinalize(this);
        }

        private protected virtual void OnDisposing()
        {
        }
    }
}
