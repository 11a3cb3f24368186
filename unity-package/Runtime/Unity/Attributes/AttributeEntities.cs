#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>Which containers hold each entity id, and the unsaved world of those that have none.</summary>
    internal sealed class AttributeEntities
    {
        /// <summary>Destroy acts after Update, which may be still to come when the next frame hook runs.</summary>
        private const int FramesOnTrial = 2;

        private readonly World _saved;
        private readonly Dictionary<string, EntitySeat> _savedSeats = new();
        private readonly Dictionary<string, EntitySeat> _transientSeats = new();
        private readonly Queue<(AttributeEntity Entity, long Frame)> _trials = new();
        private int _mirroredVersion;
        private int _startedVersion;
        private int _reloads;
        private long _transientCount;
        private long _frame;

        public AttributeEntities(World saved)
        {
            _saved = saved;
            Transient.BindThread();
            saved.Reloaded += OnReloaded;
        }

        public World Transient { get; } = new();

        /// <summary>Changes with each load, reset or definition, after which starting values may be due.</summary>
        public int Version => _reloads + _saved.Attributes.DefinitionsVersion;

        /// <summary>The earliest live container with that id, or null.</summary>
        public AttributeContainer? HolderOf(string id)
        {
            while (_savedSeats.TryGetValue(id, out var seat))
            {
                if (seat.Holders[0].Container != null)
                    return seat.Holders[0].Container;
                // An object that was never active is destroyed without OnDestroy.
                Release(seat.Holders[0]);
            }
            return null;
        }

        public AttributeEntity Claim(AttributeContainer container, string? savedId)
        {
            var seat = savedId == null ? TransientSeat(container) : SavedSeat(savedId);
            var chain = new OwnerChain(container.gameObject, _saved.Attributes);
            var entity = new AttributeEntity(container, seat, chain, onTrial: savedId != null);
            seat.Holders.Add(entity);
            entity.Wire();
            if (savedId != null)
                _trials.Enqueue((entity, _frame));
            return entity;
        }

        public void Release(AttributeEntity entity)
        {
            var (seat, world) = (entity.Seat, entity.Store.World);
            seat.Holders.Remove(entity);
            seat.Wearer = seat.Holders.LastOrDefault();
            if (seat.Wearer != null)
                return;
            (world == Transient ? _transientSeats : _savedSeats).Remove(seat.Id);
            if (world.IsDisposed)
                return;
            if (world == Transient)
                world.RemoveEntity(seat.Id);
            else
                seat.Unwire();
        }

        public void OnFrame()
        {
            Transient.Dispatch();
            _frame++;
            while (_trials.TryPeek(out var trial) && _frame - trial.Frame >= FramesOnTrial)
                Judge(_trials.Dequeue().Entity);
            if (_startedVersion != Version)
                GiveStartingValues();
        }

        /// <summary>Gives the transient world any definitions that the default one has gained.</summary>
        public void MirrorDefinitions()
        {
            var (source, version) = (_saved.Attributes, _saved.Attributes.DefinitionsVersion);
            if (version == _mirroredVersion)
                return;
            var definitions = source.Registered.Select(source.GetDefinition).ToList();
            // Bare ones first: an old definition and a new one could clash where the new ones together do not.
            definitions.ForEach(definition => Transient.Attributes.Register(new AttributeDefinition(definition.Id)));
            definitions.ForEach(definition => Transient.Attributes.Register(definition));
            _mirroredVersion = version;
        }

        private EntitySeat TransientSeat(AttributeContainer container)
        {
            var id = $"{container.name} #{++_transientCount}";
            return _transientSeats[id] = new EntitySeat(Transient.Attributes, id);
        }

        private EntitySeat SavedSeat(string id)
        {
            if (HolderOf(id) != null)
                return _savedSeats[id];
            var seat = new EntitySeat(_saved.Attributes, id);
            // A bad id is refused here, before the seat is listed.
            seat.Wire();
            return _savedSeats[id] = seat;
        }

        private void Judge(AttributeEntity entity)
        {
            if (!entity.Seat.Holders.Contains(entity))
                return;
            if (entity.Container == null)
                Release(entity);
            else if (HolderOf(entity.Id) == entity.Container)
                entity.EndTrial();
            else
                entity.Container.LoseId();
        }

        private void GiveStartingValues()
        {
            _startedVersion = Version;
            // A copy, since handlers hear these writes and may spawn or destroy.
            var seats = _savedSeats.Values.Concat(_transientSeats.Values);
            foreach (var entity in seats.SelectMany(seat => seat.Holders).ToList())
            {
                if (entity.Container != null)
                    entity.Container.CatchUp();
            }
        }

        private void OnReloaded(Reload reload)
        {
            if (reload.Store is not (StoreKind.World or StoreKind.Attributes))
                return;
            _reloads++;
            // An entity that was removed may be back, without its providers.
            foreach (var seat in _savedSeats.Values)
                seat.Wire();
        }
    }
}
