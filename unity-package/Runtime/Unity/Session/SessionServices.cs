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
        private ISaveOwnershipRegistry? _saves;
        private bool _ledgerLeftToGame;

        public SessionServices(World world, bool enableWorldFlags)
        {
            _world = world;
            OrDefault(world);
            OrDefault<IQuantityLedger>(world.Ledger);
            OrDefault<IEventManager>(new EventManager());
            _saves = OrDefault<ISaveOwnershipRegistry>(new SaveOwnershipRegistry());
            if (enableWorldFlags && !ServiceRegistry.TryResolve<IWorldFlagService>(out _))
                _flags = WorldFlagsServiceRegistrar.Register(world, null);
            ClaimSections();
        }

        /// <summary>Moves to a save registry that the game has registered since.</summary>
        public void FollowRegistry()
        {
            ServiceRegistry.TryResolve<ISaveOwnershipRegistry>(out var saves);
            if (saves == _saves)
                return;
            _flags?.Shutdown();
            _claimed.ForEach(id => _saves?.Unregister(id));
            _claimed.Clear();
            (_saves as SaveOwnershipRegistry)?.RemoveCaretaker(LedgerSection);
            _saves = saves;
            ClaimSections();
            _flags?.Initialize();
        }

        /// <summary>Scenes overlap, so the section stays claimed for as long as any component wants it.</summary>
        public void AddLedgerOwner(QuantityLedgerComponent owner)
        {
            _ledgerOwners.Add(owner);
            _ledgerLeftToGame = false;
            FollowRegistry();
            ClaimSections();
        }

        public void RemoveLedgerOwner(QuantityLedgerComponent owner)
        {
            _ledgerOwners.Remove(owner);
            if (_ledgerOwners.Count == 0 && _claimed.Remove(LedgerSection))
                _saves?.Unregister(LedgerSection);
        }

        /// <summary>For a game that saves the ledger itself, until a component says otherwise.</summary>
        public void LeaveLedgerToGame()
        {
            if (_ledgerOwners.Count > 0)
                return;
            _ledgerLeftToGame = true;
            (_saves as SaveOwnershipRegistry)?.RemoveCaretaker(LedgerSection);
        }

        /// <summary>Publishes the fallback unless the game has registered its own.</summary>
        public static T OrDefault<T>(T fallback) where T : class
        {
            if (!ServiceRegistry.TryResolve<T>(out var service))
                ServiceRegistry.Register(service = fallback);
            return service;
        }

        private void ClaimSections()
        {
            Claim(new ConsumptionSaveData(_world.Consumption));
            Claim(new AttributesSaveData(_world.Attributes));
            var ledger = new QuantityLedgerSaveAdapter(_world.Ledger);
            if (_ledgerOwners.Count > 0)
                Claim(ledger);
            // The ledger needs no component, so a save made where there is none must still hold it.
            if (!_ledgerLeftToGame)
                (_saves as SaveOwnershipRegistry)?.SetCaretaker(ledger);
        }

        private void Claim(ISaveSection section)
        {
            if (_saves == null || _saves.IsRegistered(section.PackageId))
                return;
            _saves.Register(section);
            _claimed.Add(section.PackageId);
        }
    }
}
