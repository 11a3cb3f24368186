#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Follows a plan on one thread, at one depth of nesting. The library hears of the read only if it has a part to
    /// play: to find a cycle, to word a failure, or to follow a chain of bounds.
    /// </summary>
    internal sealed unsafe class PlannedRead
    {
        // Weak, since threads end.
        private static readonly List<WeakReference<PlannedRead>> OfAllThreads = new();

        private readonly List<AttributeModifier> _given = new();
        private readonly ModifierList _all = new();
        private readonly bool _isOutermost;
        private PlannedRead? _inner;
        private volatile bool _isUnderWay;
        private bool _hasBegun;
        private ulong _world;
        private long _entity;
        private long _attribute;

        private PlannedRead(bool isOutermost) => _isOutermost = isOutermost;

        public bool IsUnderWay => _isUnderWay;

        public bool HasBegun => _hasBegun;

        public static PlannedRead ForNewThread()
        {
            var outermost = new PlannedRead(isOutermost: true);
            lock (OfAllThreads)
            {
                OfAllThreads.RemoveAll(each => !each.TryGetTarget(out _));
                OfAllThreads.Add(new(outermost));
            }
            return outermost;
        }

        /// <summary>For a shutdown, since the library cannot wait for providers that it did not call.</summary>
        public static void AwaitAllThreads()
        {
            WeakReference<PlannedRead>[] all;
            lock (OfAllThreads)
                all = OfAllThreads.ToArray();
            foreach (var each in all)
                SpinWait.SpinUntil(() => !each.TryGetTarget(out var read) || !read._isUnderWay);
        }

        /// <summary>The first at this depth or deeper that is not in use.</summary>
        public PlannedRead Idle() => _isUnderWay ? (_inner ??= new PlannedRead(isOutermost: false)).Idle() : this;

        /// <summary>Tells the library of the reads under way, before a call that could lead back to them.</summary>
        public void Announce()
        {
            if (!_isUnderWay || _hasBegun)
                return;
            _hasBegun = tally_attribute_begin(_world, (ulong)_entity, (ulong)_attribute) == TALLY_OK;
            _inner?.Announce();
        }

        public double Run(
            World world, string entity, ReadPlan plan, AttributeRule rule, IModifierCombiner? combiner, double value,
            bool isNested)
        {
            (_world, _entity, _attribute) = (world.Handle, plan.EntityTag, rule.Key);
            if (isNested)
                world.Check(tally_attribute_begin(_world, (ulong)_entity, (ulong)_attribute));
            (_hasBegun, _isUnderWay) = (isNested, true);
            try
            {
                _all.Length = 0;
                var providers = plan.Providers;
                int column = Tag.Index(rule.Key), next = 0, end = 0;
                if (plan.Ends is { } ends && column < ends.Length)
                    (next, end) = (column == 0 ? 0 : ends[column - 1], ends[column]);
                for (var asked = 0; ; asked++)
                {
                    for (; next < end && plan.Modifiers![next].ProvidersBefore == asked; next++)
                        _all.Add(in plan.Modifiers[next].Modifier);
                    if (asked == providers.Length)
                        break;
                    if (providers[asked]?.LiveProvider is { } provider && Ask(provider, entity, rule.Id) is { } failure)
                        Report(world, entity, TALLY_REPORT_PROVIDER_FAILED, 0, failure);
                    else if (_hasBegun)
                        Report(world, entity, TALLY_REPORT_PROVIDED, 0, null);
                }
                if (_all.Length > 0)
                    value = Combine(world, entity, rule.Id, combiner, value);
                if (_hasBegun || !(value - value == 0) || (!_isOutermost && (rule.MinFrom | rule.MaxFrom) != 0))
                    value = Report(world, entity, TALLY_REPORT_COMBINED, value, null);
                else
                    value = Clamp(
                        value, rule.MinFrom == 0 ? rule.Min : ReadBound(world, entity, rule.MinFrom),
                        rule.MaxFrom == 0 ? rule.Max : ReadBound(world, entity, rule.MaxFrom));
                GC.KeepAlive(world);
                return value;
            }
            finally
            {
                if (_hasBegun)
                    End();
                _isUnderWay = false;
            }
        }

        /// <summary>Where the bounds cross, the minimum wins. Adding zero turns −0 into 0.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static double Clamp(double value, double min, double max)
        {
            value = value > max ? max : value;
            return value < min ? min : value + 0.0;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private double ReadBound(World world, string entity, long id) =>
            world.Attributes.Effective.Get(entity, 0, id, this);

        /// <summary>Returns the cause, if the provider failed.</summary>
        private string? Ask(IModifierProvider provider, string entity, string id)
        {
            try
            {
                provider.CollectModifiers(entity, id, _given);
            }
            catch (Exception exception)
            {
                _given.Clear();
                ProviderCallback.Report(exception);
                return Errors.Describe(exception);
            }
            return _given.Count == 0 || _all.TryTake(_given)
                ? null
                : "it gave NaN or infinity, which is not a finite number";
        }

        private double Combine(World world, string entity, string id, IModifierCombiner? combiner, double start)
        {
            if (combiner == null)
                return Report(world, entity, TALLY_REPORT_NO_COMBINER, 0, null);
            Exception failure;
            try
            {
                return combiner.Combine(entity, id, AttributeStore.Narrow(start), _all);
            }
            catch (Exception exception)
            {
                failure = exception;
            }
            return Report(world, entity, TALLY_REPORT_COMBINER_FAILED, 0, Errors.Describe(failure), failure);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private double Report(
            World world, string entity, uint what, double value, string? cause, Exception? inner = null)
        {
            // This announces the read too. Clamping may ask the providers of a bound.
            using var reading = ModifierScratch.Current.Begin();
            fixed (char* name = entity, pinnedCause = cause)
            {
                tally_ref who = new(0, name, entity), attribute = new(_attribute);
                var text = new tally_text(pinnedCause, cause);
                var status = tally_attribute_report(world.Handle, &who, &attribute, what, value, &text, &value);
                if (status != TALLY_OK)
                    Errors.Throw(status, inner);
                return value;
            }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private void End()
        {
            _hasBegun = false;
            _ = tally_attribute_end(_world);
        }
    }
}
