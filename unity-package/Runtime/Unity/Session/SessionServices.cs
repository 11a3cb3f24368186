#nullable enable
using System.Collections.Generic;

namespace Tally
{
    /// <summary>Publishes the default world's services, and keeps its sections in the game's save registry.</summary>
    internal sealed class SessionServices
    {
        private const string LedgerSection = QuantityLedgerSaveAdapter.CanonicalPackageId;

        private readonly World _world;
        private readonly WorldFlagService? _flags;
        private readonly HashSet<QuantityLedgerComponent> _ledgerOwners = new();
        private readonly List<string> _claimed = new();
        private ISaveOwnershipRegistry _saves;

        public SessionServices(World world, bool enableWorldFlags)
        {
            _world = world;
            OrDefault(world);
            OrDefault<IQuantityLedger>(world.Ledger);
            OrDefault<IEventManager>(new EventManager());
            _saves = new SaveOwnershipRegistry(world);
            MoveTo(OrDefault(_saves));
            if (enableWorldFlags && !ServiceRegistry.TryResolve<IWorldFlagService>(out _))
                _flags = WorldFlagsServiceRegistrar.Register(world, null);
            ServiceRegistry.SavesRegistered = MoveTo;
        }

        /// <summary>Scenes overlap, so the id stays claimed for as long as any component wants it.</summary>
        public void AddLedgerOwner(QuantityLedgerComponent owner)
        {
            _ledgerOwners.Add(owner);
            Claim(new QuantityLedgerSaveAdapter(_world.Ledger));
        }

        public void RemoveLedgerOwner(QuantityLedgerComponent owner)
        {
            _ledgerOwners.Remove(owner);
            if (_ledgerOwners.Count == 0 && _claimed.Remove(LedgerSection))
                _saves.Unregister(LedgerSection);
        }

        /// <summary>Publishes the fallback unless the game has registered its own.</summary>
        public static T OrDefault<T>(T fallback) where T : class
        {
            if (!ServiceRegistry.TryResolve<T>(out var service))
                ServiceRegistry.Register(service = fallback);
            return service;
        }

        private void MoveTo(ISaveOwnershipRegistry saves)
        {
            if (saves is SaveOwnershipRegistry view && !view.TryJoin(_world))
                return;
            _flags?.Shutdown();
            _claimed.ForEach(id => _saves.Unregister(id));
            _claimed.Clear();
            _saves = saves;
            // The game's own class may wrap a SaveOwnershipRegistry, which can then become the world's view.
            _world.Sections.HasRegistry = false;
            Claim(new ConsumptionSaveData(_world.Consumption));
            Claim(new AttributesSaveData(_world.Attributes));
            Claim(new EffectsSaveData(_world.Effects));
            Claim(new SectionsSaveData(_world.Sections));
            if (_ledgerOwners.Count > 0)
                Claim(new QuantityLedgerSaveAdapter(_world.Ledger));
            _world.Sections.HasRegistry = true;
            _flags?.Initialize();
        }

        private void Claim(ISaveSection section)
        {
            if (_saves.IsRegistered(section.PackageId))
                return;
            _saves.Register(section);
            _claimed.Add(section.PackageId);
        }
    }
}
