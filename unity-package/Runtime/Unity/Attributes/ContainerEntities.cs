#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>Which containers hold each entity id, and the unsaved world of those that have none.</summary>
    internal sealed class ContainerEntities
    {
        /// <summary>Unity destroys objects after Update, so one frame hook may come too soon to tell.</summary>
        private const int ProvisionalFrames = 2;

        private readonly World _saved;
        private readonly Dictionary<string, ClaimedEntity> _savedEntities = new();
        private readonly Dictionary<string, ClaimedEntity> _transientEntities = new();
        private readonly Queue<(EntityClaim Claim, long Frame)> _provisional = new();
        private int _mirroredVersion;
        private int _startedVersion;
        private int _reloads;
        private long _transientCount;
        private long _frame;

        public ContainerEntities(World saved)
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
            while (_savedEntities.TryGetValue(id, out var entity))
            {
                if (entity.Claims[0].Container != null)
                    return entity.Claims[0].Container;
                // An object that was never active is destroyed without OnDestroy.
                Release(entity.Claims[0]);
            }
            return null;
        }

        public EntityClaim Claim(AttributeContainer container, string? savedId)
        {
            var entity = savedId == null ? NewTransientEntity(container) : SavedEntity(savedId);
            var chain = new ComponentChain(container.gameObject, _saved.Attributes);
            var claim = new EntityClaim(container, entity, chain, isProvisional: savedId != null);
            entity.Claims.Add(claim);
            claim.Attach();
            if (savedId != null)
                _provisional.Enqueue((claim, _frame));
            return claim;
        }

        public void Release(EntityClaim claim)
        {
            var (entity, world) = (claim.Entity, claim.Store.World);
            entity.Claims.Remove(claim);
            entity.ActiveClaim = entity.Claims.LastOrDefault();
            if (entity.ActiveClaim != null)
                return;
            (world == Transient ? _transientEntities : _savedEntities).Remove(entity.Id);
            if (world.IsDisposed)
                return;
            if (world == Transient)
                world.RemoveEntity(entity.Id);
            else
                entity.Detach();
        }

        public void OnFrame()
        {
            Transient.Dispatch();
            _frame++;
            while (_provisional.TryPeek(out var oldest) && _frame - oldest.Frame >= ProvisionalFrames)
                ConfirmOrReject(_provisional.Dequeue().Claim);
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
            // Clears the old bounds first, since an old one and a new one could form a cycle.
            definitions.ForEach(definition => Transient.Attributes.Register(new AttributeDefinition(definition.Id)));
            definitions.ForEach(definition => Transient.Attributes.Register(definition));
            _mirroredVersion = version;
        }

        private ClaimedEntity NewTransientEntity(AttributeContainer container)
        {
            var id = $"{container.name} #{++_transientCount}";
            return _transientEntities[id] = new ClaimedEntity(Transient.Attributes, id);
        }

        private ClaimedEntity SavedEntity(string id)
        {
            if (HolderOf(id) != null)
                return _savedEntities[id];
            var entity = new ClaimedEntity(_saved.Attributes, id);
            // A bad id is refused here, before the entity is listed.
            entity.Attach();
            return _savedEntities[id] = entity;
        }

        private void ConfirmOrReject(EntityClaim claim)
        {
            if (!claim.Entity.Claims.Contains(claim))
                return;
            if (claim.Container == null)
                Release(claim);
            else if (HolderOf(claim.Id) == claim.Container)
                claim.Confirm();
            else
                claim.Container.LoseId();
        }

        private void GiveStartingValues()
        {
            _startedVersion = Version;
            // A copy, since handlers hear these writes and may spawn or destroy.
            var entities = _savedEntities.Values.Concat(_transientEntities.Values);
            foreach (var claim in entities.SelectMany(entity => entity.Claims).ToList())
            {
                if (claim.Container != null)
                    claim.Container.CatchUp();
            }
        }

        private void OnReloaded(Reload reload)
        {
            if (reload.Store is not (StoreKind.World or StoreKind.Attributes))
                return;
            _reloads++;
            // An entity that was removed may be back, without its providers.
            foreach (var entity in _savedEntities.Values)
                entity.Attach();
        }
    }
}
