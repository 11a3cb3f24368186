#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>A stored base for each entity and attribute, and modifiers that the game supplies at each read.</summary>
    public sealed unsafe partial class AttributeStore : DefinedStore
    {
        private readonly HandlerList<Action<string, string, float, float>> _changed = new();

        /// <summary>A store with a private world. <see cref="World.Attributes"/> is the one that shares a save.</summary>
        public AttributeStore() : this(null)
        {
        }

        internal AttributeStore(World? world) : base(world, StoreKind.Attributes)
        {
            Bases = new Sheet(World, Kind);
            Effective = new EffectiveReads(World, Bases);
        }

        /// <summary>Raised with the entity, the attribute, the old base and the new one. Effective values have no event.</summary>
        public event Action<string, string, float, float> BaseValueChanged
        {
            add => _changed.Add(value, handler => new Subscriber(
                World, new(Kind), handler,
                (change, _) => handler(
                    World.EntityNames.Name(&change->entity), World.AttributeNames.Name(&change->item),
                    Narrow(change->old_value.number), Narrow(change->new_value.number)),
                (brief, entity, id, _, _) =>
                    handler(entity, (string)id!, NarrowBits((long)brief->old_bits),
                        NarrowBits((long)brief->new_bits))));
            remove => _changed.Remove(value);
        }

        /// <summary>Whether a base changed since the attributes were last saved, or replaced by a load.</summary>
        public bool IsDirty
        {
            get
            {
                uint dirty;
                World.Check(tally_attribute_is_dirty(Handle, &dirty));
                return dirty != 0;
            }
        }

        /// <summary>A new list of the entities that have a stored base, in order.</summary>
        public IReadOnlyList<string> Entities
        {
            get
            {
                tally_list list;
                World.Check(tally_attribute_entities(Handle, &list));
                return list.TakeEntities();
            }
        }

        /// <summary>Like <see cref="IsDirty"/>, for one entity. A rollback, reset or merge counts for all.</summary>
        public bool IsEntityDirty(NameOrKey entity)
        {
            fixed (char* name = entity.Name)
            {
                var target = new tally_ref(entity.Key, name, entity.Name);
                uint dirty;
                World.Check(tally_attribute_is_entity_dirty(Handle, &target, &dirty));
                return dirty != 0;
            }
        }

        internal Sheet Bases { get; }

        internal EffectiveReads Effective { get; }

        /// <summary>The base as stored, which a bound that has since moved may exclude.</summary>
        public float GetBase(string entity, string id) => NarrowBits(Bases.Get(entity, KeyOfRegistered(id)));

        public float GetBase(NameOrKey entity, NameOrKey id) =>
            (entity.Key | id.Key) == 0 ? GetBase(entity.Name!, id.Name!) : GetBaseByAnyKey(entity, id);

        public float GetBase(EntityKey entity, AttributeKey id)
        {
            tally_ref who = new(entity.Value), what = new(id.Value);
            double value;
            World.Check(tally_attribute_get_base(Handle, &who, &what, &value));
            return Narrow(value);
        }

        /// <summary>Returns the base after clamping.</summary>
        public float SetBase(NameOrKey entity, NameOrKey id, float value) => Write(TALLY_STEP_SET_BASE, entity, id, value);

        /// <summary>Adds as a plain float does, and returns the base after clamping.</summary>
        public float AddBase(NameOrKey entity, NameOrKey id, float delta) =>
            Write(TALLY_STEP_ADD_BASE_SINGLE, entity, id, delta);

        /// <summary>Makes the base untouched, and returns the default that it now reads.</summary>
        public float ResetBase(NameOrKey entity, NameOrKey id) => Write(TALLY_STEP_RESET_BASE, entity, id, 0);

        /// <summary>A new list of the attributes for which the entity has a stored base.</summary>
        public IReadOnlyList<string> GetTouched(NameOrKey entity)
        {
            using var pins = new Pins();
            var target = pins.Ref(entity);
            tally_list list;
            World.Check(tally_attribute_touched(Handle, &target, &list));
            return list.TakeItems();
        }

        /// <summary>A new list of every stored base, by entity and then in registration order.</summary>
        public IReadOnlyList<(string EntityId, string Id, float Base)> GetAllTouched()
        {
            tally_list list;
            World.Check(tally_attribute_touched(Handle, null, &list));
            return list.Take(entry => (
                World.EntityNames.Name(&entry->entity), World.AttributeNames.Name(&entry->item),
                Narrow(entry->value.number)));
        }

        /// <inheritdoc cref="IQuantityLedger.Subscribe"/>
        public IDisposable Subscribe(
            Action<AttributeChange> handler, NameOrKey id = default, string? prefix = null, NameOrKey entity = default) =>
            Subscriber.OfEach(World, new(Kind, id, prefix, entity), ReadChange, handler, Briefly);

        /// <summary>Like <see cref="Subscribe"/>, with one call for each write or transaction.</summary>
        public IDisposable SubscribeBatch(
            BatchHandler<AttributeChange> handler, NameOrKey id = default, string? prefix = null,
            NameOrKey entity = default) =>
            Subscriber.OfBatches(World, new(Kind, id, prefix, entity), ReadChange, handler, Briefly);

        /// <inheritdoc cref="IQuantityLedger.Observe"/>
        public IDisposable ObserveBase(string entityId, string id, Action<float> handler) =>
            Subscriber.OfValue(World, Kind, entityId, id, handler, value => handler(NarrowBits(value.Bits)));

        /// <summary>Subscribes a wrapper of the game's handler, for as long as the handler's owner lives.</summary>
        internal IDisposable Relay(Delegate handler, Action<AttributeChange> wrapper, NameOrKey entity = default) =>
            new Subscriber(World, new(Kind, entity: entity), handler, (change, _) => wrapper(ReadChange(change)),
                Briefly(wrapper));

        /// <summary>The library's numbers are doubles. One that a float cannot hold must not become infinity.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static float Narrow(double value) =>
            value > float.MaxValue ? float.MaxValue : value < float.MinValue ? float.MinValue : (float)value;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static float NarrowBits(long bits) => Narrow(BitConverter.Int64BitsToDouble(bits));

        private static BriefDelivery Briefly(Action<AttributeChange> handler) => (brief, entity, id, _, _) =>
            handler(new AttributeChange(
                entity, (string)id!, NarrowBits((long)brief->old_bits), NarrowBits((long)brief->new_bits),
                (ChangeCause)brief->cause));

        private float GetBaseByAnyKey(NameOrKey entity, NameOrKey id)
        {
            fixed (char* entityName = entity.Name, idName = id.Name)
            {
                tally_ref who = new(entity.Key, entityName, entity.Name), what = new(id.Key, idName, id.Name);
                double value;
                World.Check(tally_attribute_get_base(Handle, &who, &what, &value));
                return Narrow(value);
            }
        }

        private float Write(uint verb, NameOrKey entity, NameOrKey id, float operand)
        {
            var key = KeyOfRegistered(id);
            var bits = BitConverter.DoubleToInt64Bits(operand);
            Bases.Write(verb, entity.Name, entity.Key, key, World.AttributeNames.Find(key), ref bits);
            return NarrowBits(bits);
        }

        private AttributeChange ReadChange(tally_change* change) => new(
            World.EntityNames.Name(&change->entity), World.AttributeNames.Name(&change->item),
            Narrow(change->old_value.number), Narrow(change->new_value.number), (ChangeCause)change->cause);
    }
}
