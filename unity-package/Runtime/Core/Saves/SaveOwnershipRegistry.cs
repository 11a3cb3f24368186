#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>
    /// A view of a world's <see cref="World.Sections"/>, so the world's own saves, rollbacks and resets include what
    /// is registered here. Use it from one thread at a time.
    /// </summary>
    public sealed class SaveOwnershipRegistry : ISaveOwnershipRegistry
    {
        private readonly List<ISaveSection> _registered = new();
        private readonly bool _wasGivenWorld;
        private World? _world;
        private Tie _tie;

        /// <summary>
        /// Holds only the stores that are registered. It becomes the view of the first one's world, unless that has a
        /// registry, and until then has a private world.
        /// </summary>
        public SaveOwnershipRegistry()
        {
        }

        /// <summary>Holds every store of the world, registered or not, unless a section has taken its id.</summary>
        public SaveOwnershipRegistry(World world)
        {
            (_world, _tie) = (world ?? throw new ArgumentNullException(nameof(world)), Tie.EveryStore);
            _wasGivenWorld = world.Sections.HasRegistry = true;
        }

        private enum Tie
        {
            PrivateWorld,
            RegisteredStores,
            EveryStore,
        }

        private World World
        {
            get
            {
                if (!_wasGivenWorld && _world is null or { IsDisposed: true })
                    MoveTo(new World(), Tie.PrivateWorld);
                return _world!;
            }
        }

        /// <summary>The registered sections that are stores of the world itself, and so need no owner.</summary>
        private IEnumerable<StoreSaveSection> OwnStores =>
            _registered.OfType<StoreSaveSection>().Where(section => section.Store.World == _world);

        public void Register(ISaveSection section)
        {
            var id = (section ?? throw new ArgumentNullException(nameof(section))).PackageId;
            if (IsRegistered(id))
                throw new InvalidOperationException($"The save section \"{id}\" already has an owner.");
            if (_tie == Tie.PrivateWorld && section is StoreSaveSection { IsCopy: false, Store: { World: var home } }
                && !home.Sections.HasRegistry)
            {
                MoveTo(home, Tie.RegisteredStores);
            }
            Attach(section);
        }

        public bool Unregister(string packageId)
        {
            var wasStore = OwnStores.Any(section => section.PackageId == packageId);
            _registered.RemoveAll(section => section.PackageId == packageId);
            // That world may be about to end, and the other sections must not end with it.
            if (wasStore && _tie == Tie.RegisteredStores && !OwnStores.Any())
                MoveTo(new World(), Tie.PrivateWorld);
            return wasStore || (packageId != null && _world?.Sections.Disown(packageId) == true);
        }

        public bool IsRegistered(string packageId) => packageId != null
            && (World.Sections.IsOwned(packageId) || OwnStores.Any(section => section.PackageId == packageId));

        public IReadOnlyDictionary<string, string> CaptureAll() => SaveParts.Capture(World, HeldStores());

        public bool RestoreAll(IReadOnlyDictionary<string, string> payloads)
        {
            _ = payloads ?? throw new ArgumentNullException(nameof(payloads));
            var stores = HeldStores();
            if (StoreSaveSection.TryLoad(() => SaveParts.Restore(World, stores, payloads)) is not { } report)
                return false;
            stores.ForEach(section => section.LastReport = report);
            StoreSaveSection.LogNotes(report);
            return true;
        }

        /// <summary>Brings its sections to that world and holds all of it, unless it was made for another.</summary>
        internal bool TryJoin(World world)
        {
            if (_wasGivenWorld)
                return _world == world;
            if (_world != world)
                MoveTo(world, Tie.EveryStore);
            _tie = Tie.EveryStore;
            return true;
        }

        private IEnumerable<StoreSaveSection> UnregisteredStores() => StoreSaveSection.AllOf(World).Where(section =>
            (_tie == Tie.EveryStore || section is SectionsSaveData) && !IsRegistered(section.PackageId));

        private List<StoreSaveSection> HeldStores() =>
            UnregisteredStores().Where(section => !World.Sections.Has(section.PackageId)).Concat(OwnStores).ToList();

        private void Attach(ISaveSection section)
        {
            if (section is StoreSaveSection store && store.Store.World == World)
                HandWaitingPayload(store);
            else
                World.Sections.Own(section);
            _registered.RemoveAll(earlier => earlier.PackageId == section.PackageId);
            _registered.Add(section);
        }

        /// <summary>Through an owner, so that a bad payload is logged and kept aside like any other.</summary>
        private void HandWaitingPayload(StoreSaveSection store)
        {
            if (!World.Sections.Has(store.PackageId))
                return;
            World.Sections.Own(store).Dispose();
            World.Sections.Remove(store.PackageId);
        }

        private void MoveTo(World world, Tie tie)
        {
            var (former, stores) = (_world, OwnStores.ToList());
            var moving = _registered.Where(section => section is StoreSaveSection store
                ? !store.Store.World.IsDisposed
                : former!.Sections.IsOwned(section.PackageId)).ToList();
            if (former is { IsDisposed: false })
                Vacate(former.Sections, moving.Except(stores), world.Sections);
            (_world, _tie, world.Sections.HasRegistry) = (world, tie, true);
            _registered.Clear();
            foreach (var section in moving)
            {
                world.Sections.Disown(section.PackageId);
                Attach(section);
            }
            UnregisteredStores().ToList().ForEach(HandWaitingPayload);
        }

        private void Vacate(SectionStore from, IEnumerable<ISaveSection> owners, SectionStore to)
        {
            // An owner carries its own state along. What has none is copied.
            foreach (var owner in owners)
            {
                from.Disown(owner.PackageId);
                from.Remove(owner.PackageId);
                from.Forget(owner);
            }
            if (from.Names.Count > 0 || from.World.GetKeptAside(StoreKind.Sections).Count > 0)
                StoreSaveSection.TryLoad(() => to.LoadSection(from.SaveSection(), LoadMode.Merge));
            from.HasRegistry = false;
            if (_tie == Tie.PrivateWorld)
                from.World.Dispose();
        }
    }
}
