#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Timed, stacking modifiers and incomes. Time is in the game's own unit, such as seconds or turns.
    /// </summary>
    public sealed unsafe partial class EffectStore : DefinedStore
    {
        private readonly HandlerList<Action<EffectChange>> _changed = new();
        private readonly NameCache _names = new();

        internal EffectStore(World world) : base(world, StoreKind.Effects)
        {
        }

        public event Action<EffectChange> Changed
        {
            add => _changed.Add(value, handler => Subscribe(handler));
            remove => _changed.Remove(value);
        }

        /// <summary>Adds a stack, up to the maximum, starts the duration afresh, and returns the stacks.</summary>
        /// <param name="entity">Who gets it.</param>
        /// <param name="id">The effect.</param>
        /// <param name="source">What gave this stack, for <see cref="RemoveBySource(string)"/>.</param>
        /// <param name="scale">Multiplies this stack's modifiers and adds.</param>
        /// <param name="duration">Replaces the definition's duration.</param>
        [SkipLocalsInit]
        public int Apply(
            NameOrKey entity, NameOrKey id, string? source = null, double scale = 1, double? duration = null)
        {
            using var reading = World.Attributes.BeginReading();
            tally_effect_status effect;
            if (source is null && scale == 1 && !duration.HasValue)
                return (int)ApplyOrRead(entity, id, applies: true, null, &effect)->stacks;
            fixed (char* sourceName = source)
            {
                var own = new EffectApplication(source, scale, duration).ToNative(sourceName);
                return (int)ApplyOrRead(entity, id, applies: true, &own, &effect)->stacks;
            }
        }

        /// <summary>Removes all the effect's stacks, and returns whether it had any.</summary>
        public bool Remove(NameOrKey entity, NameOrKey id)
        {
            fixed (char* entityName = entity.Name)
            {
                tally_ref who = new(entity.Key, entityName, entity.Name), what = new(KeyOfRegistered(id));
                return Remove(&who, &what, null) > 0;
            }
        }

        /// <summary>Removes the effect's stacks that a source gave to one entity, and counts them.</summary>
        public long Remove(NameOrKey entity, NameOrKey id, string source)
        {
            _ = source ?? throw new ArgumentNullException(nameof(source));
            using var pins = new Pins();
            var (who, what, from) = (pins.Ref(entity), new tally_ref(KeyOfRegistered(id)), pins.Text(source));
            return Remove(&who, &what, &from);
        }

        /// <summary>Removes the effect from every entity, or only one source's stacks of it, and counts them.</summary>
        public long RemoveEverywhere(NameOrKey id, string? source = null)
        {
            using var pins = new Pins();
            var (what, from) = (new tally_ref(KeyOfRegistered(id)), pins.Text(source));
            return Remove(null, &what, source == null ? null : &from);
        }

        /// <summary>Removes the stacks that a source gave to any entity, and counts them.</summary>
        public long RemoveBySource(string source)
        {
            fixed (char* sourceName = source ?? throw new ArgumentNullException(nameof(source)))
            {
                var from = new tally_text(sourceName, source);
                return Remove(null, null, &from);
            }
        }

        /// <summary>Removes the stacks that a source gave to one entity, and counts them.</summary>
        public long RemoveBySource(string source, NameOrKey entity)
        {
            _ = source ?? throw new ArgumentNullException(nameof(source));
            fixed (char* entityName = entity.Name, sourceName = source)
            {
                var (who, from) =
                    (new tally_ref(entity.Key, entityName, entity.Name), new tally_text(sourceName, source));
                return Remove(&who, null, &from);
            }
        }

        /// <summary>Removes all the entity's effects, and counts their stacks.</summary>
        public long RemoveAll(NameOrKey entity)
        {
            fixed (char* name = entity.Name)
            {
                var who = new tally_ref(entity.Key, name, entity.Name);
                return Remove(&who, null, null);
            }
        }

        public int Stacks(NameOrKey entity, NameOrKey id) => (int)StatusOf(entity, id).stacks;

        /// <summary>0 if the entity does not have the effect, and infinity if it lasts until it is removed.</summary>
        public double Remaining(NameOrKey entity, NameOrKey id) => StatusOf(entity, id).remaining;

        /// <summary>A new list of the effects of one entity or all, by entity and then by id.</summary>
        public IReadOnlyList<ActiveEffect> GetActive(NameOrKey entity = default)
        {
            using var pins = new Pins();
            var who = pins.Ref(entity);
            tally_active_effects list;
            World.Check(tally_effect_list(Handle, entity.IsAny ? null : &who, &list));
            return LentArray.Take(list.buffer, list.effects, list.count, native => new ActiveEffect(native));
        }

        /// <summary>Lets time pass for effects alone. <see cref="World.Advance"/> also moves consumption.</summary>
        public void Advance(double time) => World.Advance(time, 0);

        /// <inheritdoc cref="IQuantityLedger.Subscribe"/>
        public IDisposable Subscribe(
            Action<EffectChange> handler, NameOrKey id = default, string? prefix = null, NameOrKey entity = default) =>
            Subscriber.OfEach(World, new(Kind, id, prefix, entity), ReadChange, handler);

        /// <summary>Like <see cref="Subscribe"/>, with one call for each write, advance or transaction.</summary>
        public IDisposable SubscribeBatch(
            BatchHandler<EffectChange> handler, NameOrKey id = default, string? prefix = null,
            NameOrKey entity = default) =>
            Subscriber.OfBatches(World, new(Kind, id, prefix, entity), ReadChange, handler);

        private long Remove(tally_ref* entity, tally_ref* id, tally_text* source)
        {
            using var reading = World.Attributes.BeginReading();
            ulong removed;
            World.Check(tally_effect_remove(Handle, entity, id, source, &removed));
            return (long)removed;
        }

        private tally_effect_status StatusOf(NameOrKey entity, NameOrKey id)
        {
            tally_effect_status effect;
            return *ApplyOrRead(entity, id, applies: false, null, &effect);
        }

        /// <summary>Finds the entity by the tag that the attributes remember, which is faster than its name.</summary>
        [SkipLocalsInit]
        private tally_effect_status* ApplyOrRead(
            in NameOrKey entity, in NameOrKey id, bool applies, tally_application* own, tally_effect_status* effect)
        {
            var known = World.Attributes.Bases.Find(entity.Name);
            var tag = known == null ? entity.Key : known.Tag;
            int status;
            fixed (char* name = entity.Name)
            {
                tally_ref who, what;
                tally_ref.Aim(&who, tag, name, entity.Name);
                tally_ref.Aim(&what, KeyOfRegistered(id), null, null);
                status = applies
                    ? tally_effect_apply(Handle, &who, &what, own, &effect->stacks)
                    : tally_effect_get(Handle, &who, &what, effect);
            }
            if (status != TALLY_OK)
            {
                Sheet.ThrowUnlessTagEnded(status, known, tag);
                return ApplyOrRead(entity, id, applies, own, effect);
            }
            if (tag == 0 && applies)
                World.Attributes.Bases.LearnFromWrite(known, entity.Name);
            GC.KeepAlive(this);
            return effect;
        }

        private EffectChange ReadChange(tally_change* change) => new(
            World.EntityNames.Name(&change->entity), _names.Name(&change->item),
            (int)change->old_value.integer, (int)change->new_value.integer, (ChangeCause)change->cause);
    }
}
