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
        private readonly Dictionary<string, (long Order, ISaveSection Section)> _registered = new();
        private readonly bool _wasGivenWorld;
        private World? _world;
        private Holding _holding;
        private long _registrations;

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
            (_world, _holding) = (world ?? throw new ArgumentNullException(nameof(world)), Holding.EveryStore);
            _wasGivenWorld = world.Sections.HasRegistry = true;
        }

        private enum Holding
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
                    MoveTo(new World(), Holding.PrivateWorld);
                return _world!;
            }
        }

        private IEnumerable<ISaveSection> InOrder =>
            _registered.Values.OrderBy(each => each.Order).Select(each => each.Section);

        /// <summary>The registered sections that are stores of the world itself, and so need no owner.</summary>
        private IEnumerable<StoreSaveSection> OwnStores =>
            InOrder.OfType<StoreSaveSection>().Where(section => section.Store.World == _world);

        public void Register(ISaveSection section)
        {
            var id = (section ?? throw new ArgumentNullException(nameof(section))).PackageId;
            if (IsRegistered(id))
                throw new InvalidOperationException($"The save section \"{id}\" already has an owner.");
            if (_holding == Holding.PrivateWorld
                && section is StoreSaveSection { IsCopy: false, Store: { World: var home } }
                && !home.Sections.HasRegistry)
            {
                MoveTo(home, Holding.RegisteredStores);
            }
            Attach(section);
        }

        public bool Unregister(string packageId)
        {
            if (packageId == null)
                return false;
            var wasStore = IsOwnStore(packageId);
            _registered.Remove(packageId);
            // That world may be about to end, and the other sections must not end with it.
            if (wasStore && _holding == Holding.RegisteredStores && !OwnStores.Any())
                MoveTo(new World(), Holding.PrivateWorld);
            return wasStore || _world?.Sections.Disown(packageId) == true;
        }

        public bool IsRegistered(string packageId) =>
            packageId != null && (World.Sections.IsOwned(packageId) || IsOwnStore(packageId));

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
                MoveTo(world, Holding.EveryStore);
            _holding = Holding.EveryStore;
            return true;
        }

        private bool IsOwnStore(string id) =>
            _registered.GetValueOrDefault(id).Section is StoreSaveSection section && section.Store.World == _world;

        private IEnumerable<StoreSaveSection> UnregisteredStores() => StoreSaveSection.AllOf(World).Where(section =>
            (_holding == Holding.EveryStore || section is SectionsSaveData) && !IsRegistered(section.PackageId));

        private List<StoreSaveSection> HeldStores() =>
            UnregisteredStores().Where(section => !World.Sections.Has(section.PackageId)).Concat(OwnStores).ToList();

        private void Attach(ISaveSection section)
        {
            if (section is StoreSaveSection store && store.Store.World == World)
                HandWaitingPayload(store);
            else
                World.Sections.Own(section);
            _registered[section.PackageId] = (_registrations++, section);
        }

        /// <summary>Gives a store the payload that came before it. As an owner, it keeps a bad one aside.</summary>
        private void HandWaitingPayload(StoreSaveSection store)
        {
            if (!World.Sections.Has(store.PackageId))
                return;
            World.Sections.Own(store).Dispose();
            World.Sections.Remove(store.PackageId);
        }

        private void MoveTo(World world, Holding holding)
        {
            var (former, stores) = (_world, OwnStores.ToList());
            var moving = InOrder.Where(section => section is StoreSaveSection store
                ? !store.Store.World.IsDisposed
                : former!.Sections.IsOwned(section.PackageId)).ToList();
            if (former is { IsDisposed: false })
                MoveSections(former.Sections, moving.Except(stores), world.Sections);
            (_world, _holding, world.Sections.HasRegistry) = (world, holding, true);
            _registered.Clear();
            foreach (var section in moving)
            {
                world.Sections.Disown(section.PackageId);
                Attach(section);
            }
            UnregisteredStores().ToList().ForEach(HandWaitingPayload);
        }

        private void MoveSections(SectionStore from, IEnumerable<ISaveSection> owners, SectionStore to)
        {
            // An owner takes its state with it. The sections that have no owner are copied.
            foreach (var owner in owners)
            {
                from.Disown(owner.PackageId);
                from.Remove(owner.PackageId);
                from.Forget(owner);
            }
            if (from.Names.Count > 0 || from.World.GetKeptAside(StoreKind.Sections).Count > 0)
                StoreSaveSection.TryLoad(() => to.LoadSection(from.SaveSection(), LoadMode.Merge));
            from.HasRegistry = false;
            if (_holding == Holding.PrivateWorld)
                from.World.Dispose();
        }
    }
}
