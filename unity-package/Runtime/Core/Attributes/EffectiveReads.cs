#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// One world's effective reads. The value is worked out each time, but the base, the bounds and whom to ask are
    /// remembered. Where they cannot be, the library makes the read and calls back.
    /// </summary>
    internal sealed unsafe class EffectiveReads
    {
        private readonly World _world;
        private readonly Sheet _bases;
        private readonly AttributeRule?[] _rules = new AttributeRule?[TALLY_REMEMBERED_COLUMNS];

        public EffectiveReads(World world, Sheet bases) => (_world, _bases) = (world, bases);

        /// <summary>
        /// The entity is given by name, or else by key. <paramref name="bounded"/> is an outer read that needs this
        /// value as a bound.
        /// </summary>
        public double Get(string? name, long key, long id, PlannedRead? bounded = null) =>
            TryGet(name, key, id, bounded, out var value)
            || (Renew(name, key, id) && TryGet(name, key, id, bounded, out value))
                ? value
                : GetByCallbacks(name, key, id);

        private bool TryGet(string? name, long key, long id, PlannedRead? bounded, out double value)
        {
            value = 0;
            var column = Tag.Index(id);
            var known = _bases.Find(name ?? _world.EntityNames.Find(key));
            if (known?.Plan is not { } plan || column >= _rules.Length || _rules[column] is not { } rule)
                return false;
            // Each part is loaded before any word, so all of them were current at one moment.
            var everything = _bases.Everything;
            long planned = Atomic.Load(ref plan.Stamp), ruled = Atomic.Load(ref rule.Stamp);
            if (!known.TryRecall(column, everything, out var bits) || !IsCurrent(plan, planned, ruled, everything)
                || rule.Key != id || (key != 0 && key != plan.EntityTag))
                return false;
            // The game may clear the combiner from here on, which is too late for this read.
            var combiner = plan.Combiner?.Combiner;
            // An entity with no tag cannot be told from another in the search for a cycle.
            if (combiner == null ? plan.Combiner != null : plan.EntityTag == 0)
                return false;
            var scratch = ModifierScratch.Current;
            var start = *(double*)&bits;
            // Bounds form no cycle among themselves, so the library need not hear of one before the read that it serves.
            var read = !scratch.IsReading ? scratch.Outermost : bounded is { HasBegun: false } ? bounded.Idle() : null;
            value = read == null
                ? RunNested(scratch, known.Name, plan, rule, combiner, start)
                : read.Run(_world, known.Name, plan, rule, combiner, start, isNested: false);
            return true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool IsCurrent(ReadPlan plan, long planned, long ruled, long* everything) =>
            VersionWords.Allow(planned, plan.Word, everything + (TALLY_WORD_PLANS - TALLY_WORD_EVERYTHING))
            && Atomic.Load(ref *everything) <= (planned < ruled ? planned : ruled);

        private double RunNested(
            ModifierScratch scratch, string entity, ReadPlan plan, AttributeRule rule, IModifierCombiner? combiner,
            double start)
        {
            using var reading = scratch.Begin();
            return scratch.Outermost.Idle().Run(_world, entity, plan, rule, combiner, start, isNested: true);
        }

        /// <summary>
        /// Asks the library for whatever is missing or outdated. False if it cannot all be remembered.
        /// </summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool Renew(string? name, long key, long id)
        {
            var column = Tag.Index(id);
            if (column >= _rules.Length || !_world.Versions.AreReady())
                return false;
            if (name != null && _rules[column] is { } rule && rule.Key == id)
            {
                _bases.Get(name, id);
                if (_bases.Find(name) is not { } held)
                    return false;
                if (held.Plan is { } former
                    && IsCurrent(former, Atomic.Load(ref former.Stamp), Atomic.Load(ref rule.Stamp), _bases.Everything))
                    return true;
            }
            tally_plan plan;
            fixed (char* pinned = name)
            {
                tally_ref who = new(key, pinned, name), what = new(id);
                _world.Check(tally_attribute_plan(_world.Handle, &who, &what, &plan));
            }
            using var owner = new Lent(plan.buffer);
            name ??= _world.EntityNames.Name(&plan.query.entity);
            _bases.Get(name, id);
            if (_bases.Find(name) is not { } known)
                return false;
            Volatile.Write(ref _rules[column], AttributeRule.Renew(_rules[column], &plan));
            Volatile.Write(ref known.Plan, ReadPlan.Renew(known.Plan, &plan, _world.Versions));
            GC.KeepAlive(this);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private double GetByCallbacks(string? name, long key, long id)
        {
            using var reading = _world.Attributes.BeginReading();
            fixed (char* pinned = name)
            {
                tally_ref who = new(key, pinned, name), what = new(id);
                double value;
                _world.Check(tally_attribute_get(_world.Handle, &who, &what, &value));
                return value;
            }
        }
    }
}
