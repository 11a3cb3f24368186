#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tally
{
    /// <summary>
    /// An object's attributes. Effective reads ask the <see cref="IAttributeModifierProvider"/> components on the
    /// object and its parents, and the nearest <see cref="IAttributeCombiner"/>. Use it on the main thread.
    /// </summary>
    [AddComponentMenu("Tally/Attribute Container")]
    [DefaultExecutionOrder(-9400)]
    [DisallowMultipleComponent]
    public sealed partial class AttributeContainer : MonoBehaviour
    {
        [SerializeField]
        [Tooltip("The id that the bases are saved under. Blank: they are unsaved, and end with the object.")]
        private string entityId = "";

        [SerializeField, Tooltip("Registered with the default world, where every container can use them.")]
        private AttributeDefinitionAsset?[] definitions = Array.Empty<AttributeDefinitionAsset>();

        [SerializeField, Tooltip("This object's bases in place of the defaults, unless its id already has them.")]
        private StartingValue[] startingValues = Array.Empty<StartingValue>();

        // The handlers wait here while there is no entity to hold them.
        private Action<string, float, float>? _handlers;
        private PlaySession? _session;
        private EntityClaim? _claim;
        private int _version;
        private bool _idIsSettled;
        private bool _lostId;
        private bool _destroyed;

        /// <summary>Raised with the attribute, the old base and the new one. Effective values have no event.</summary>
        public event Action<string, float, float> BaseValueChanged
        {
            add
            {
                if (_claim != null)
                    _claim.Listen(value);
                else
                    _handlers += value;
            }
            remove
            {
                _claim?.StopListening(value);
                _handlers -= value;
            }
        }

        /// <summary>
        /// Setting it switches to that entity's bases. Where it has none, the object brings its own: those it had
        /// under a blank id, or wrote between Instantiate and Start. Other bases of the old id stay there.
        /// </summary>
        public string EntityId
        {
            get => entityId;
            set
            {
                value ??= "";
                // An editor script, or a pool that has not woken the object, only sets the field.
                var isLive = _claim != null || (Application.isPlaying && gameObject.activeInHierarchy);
                if (isLive && value != entityId)
                    Move(value);
                (entityId, _idIsSettled) = (value, Application.isPlaying);
            }
        }

        public bool IsTransient => string.IsNullOrWhiteSpace(entityId);

        /// <summary>Whether one of its bases changed since the last save or load. Never, under a blank id.</summary>
        public bool IsDirty => !IsTransient && Claim.Store.IsEntityDirty(entityId);

        /// <summary>The attributes that any container can read, in registration order.</summary>
        public IReadOnlyList<string> Registered => Claim.Store.Registered;

        private EntityClaim Claim
        {
            get
            {
                var claim = TryJoin() ?? throw new InvalidOperationException(Clash());
                claim.Entity.ActiveClaim = claim;
                CatchUp();
                return claim;
            }
        }

        public float GetBase(string attributeId) => Claim.Store.GetBase(_claim!.Id, attributeId);

        /// <summary>Returns the base after clamping.</summary>
        public float SetBase(string attributeId, float value) => Claim.SetBase(attributeId, value);

        /// <summary>Returns the base after clamping.</summary>
        public float AddBase(string attributeId, float delta) => Claim.AddBase(attributeId, delta);

        /// <summary>Goes back to the starting value, or else to the default, and returns the base.</summary>
        public float ResetBase(string attributeId)
        {
            foreach (var start in startingValues)
            {
                if ((QuantityId)start.attributeId == attributeId)
                    return SetBase(attributeId, start.value);
            }
            return Claim.ResetBase(attributeId);
        }

        /// <summary>The base and the modifiers that the chain gives now, combined and clamped.</summary>
        public float GetEffective(string attributeId) => Claim.Store.GetEffective(_claim!.Attach(), attributeId);

        public AttributeExplanation Explain(string attributeId) => Claim.Store.Explain(_claim!.Attach(), attributeId);

        /// <summary>Follows the definitions, loads and resets since the last use.</summary>
        internal void CatchUp()
        {
            if (_claim == null || _version == _session!.Entities.Version)
                return;
            _version = _session.Entities.Version;
            if (_claim.Store.World != _session.World)
                _session.Entities.MirrorDefinitions();
            if (startingValues.Length > 0)
                _claim.SetMissing(startingValues.Select(start => (start.attributeId, start.value)));
        }

        /// <summary>Gives up an id that an earlier container still has.</summary>
        internal void LoseId()
        {
            Leave(undoWrites: true);
            _lostId = true;
            UnityConsole.Error(Clash(), this);
        }

        private void Awake()
        {
            _destroyed = _lostId = _idIsSettled = false;
            TryJoin();
        }

        // A script reload during play calls this without Awake.
        private void OnEnable() => TryJoin();

        private void Start()
        {
            _idIsSettled = true;
            // Not sooner, since a script may register its attributes as it wakes.
            var attributes = DefaultWorld.Current.Attributes;
            foreach (var start in startingValues.Where(start => !attributes.IsRegistered(start.attributeId)))
                UnityConsole.Error($"'{name}' has a starting value for '{start.attributeId}', which is not a " +
                    "registered attribute.", this);
        }

        private void OnDestroy()
        {
            Leave(undoWrites: _claim is { IsSecond: true });
            (_handlers, _destroyed) = (null, true);
            _followers.Clear();
        }

        /// <summary>Null while the id belongs to a container that this one has clashed with.</summary>
        private EntityClaim? TryJoin()
        {
            if (_claim != null && _session == PlaySession.Running)
                return _claim;
            var entities = Entities();
            if (!_lostId || entities.HolderOf(entityId) == null)
                Move(entityId);
            return _claim;
        }

        private void Move(string id)
        {
            var entities = Entities();
            var claim = entities.Claim(this, string.IsNullOrWhiteSpace(id) ? null : id);
            var (isFirstJoin, isClone) = (_claim == null, !_idIsSettled && _claim is { IsProvisional: true });
            var brought = IsTransient ? _claim?.Bases() : isClone ? _claim!.ProvisionalBases() : null;
            Leave(undoWrites: isClone || _claim is { IsSecond: true });
            (_claim, _lostId, _version) = (claim, false, -1);
            if (claim.Store.World == entities.Transient)
                entities.MirrorDefinitions();
            if (brought != null)
                claim.SetMissing(brought);
            // Gear is left out at first, because it wakes after the container.
            claim.Entity.ActiveClaim = isFirstJoin ? null : claim;
            CatchUp();
            claim.Entity.ActiveClaim = claim;
            claim.Listen(_handlers);
            _handlers = null;
            MoveFollowers();
        }

        private ContainerEntities Entities()
        {
            if (_destroyed)
                throw new ObjectDisposedException(nameof(AttributeContainer), "The container has been destroyed.");
            if (!gameObject.scene.IsValid())
                throw new InvalidOperationException(
                    $"'{name}' is a prefab, which has no values. Use an instance of it.");
            if (_session != PlaySession.Current)
            {
                _handlers += _claim?.TakeHandlers();
                (_session, _claim) = (PlaySession.Current, null);
                _session.Definitions.Register(definitions);
            }
            return _session.Entities;
        }

        private void Leave(bool undoWrites)
        {
            if (_claim is not { } claim)
                return;
            _handlers += claim.TakeHandlers();
            _followers.ForEach(follower => follower.MoveTo(null));
            if (undoWrites && !claim.Store.World.IsDisposed)
                claim.UndoProvisionalWrites();
            _session!.Entities.Release(claim);
            _claim = null;
        }

        private string Clash() =>
            $"'{name}' and '{Entities().HolderOf(entityId)!.name}' both want the entity id '{entityId}'. " +
            "Give each AttributeContainer its own, or a blank one for values that need no saving.";
    }
}
