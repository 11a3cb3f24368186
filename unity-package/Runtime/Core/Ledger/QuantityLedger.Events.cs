#nullable enable
using System;
using Tally.Native;

namespace Tally
{
    public sealed unsafe partial class QuantityLedger
    {
        private readonly HandlerList<Action<string, QuantityId, long, long>> _changed = new();

        public event Action<string, QuantityId, long, long> Changed
        {
            add => _changed.Add(value, handler => new Subscriber(
                World, new(Kind), handler,
                (change, _) => handler(
                    World.EntityNames.Name(&change->entity), World.QuantityNames.Id(&change->item),
                    change->old_value.integer, change->new_value.integer),
                (brief, entity, id, _, _) =>
                    handler(entity, QuantityId.Of((Spelling?)id), (long)brief->old_bits, (long)brief->new_bits)));
            remove => _changed.Remove(value);
        }

        public IDisposable Subscribe(
            Action<QuantityChange> handler, NameOrKey id = default, string? prefix = null, NameOrKey entity = default) =>
            Subscriber.OfEach(World, new(Kind, id, prefix, entity), ReadChange, handler, Briefly);

        /// <summary>
        /// Like <see cref="Subscribe"/>, with one call for each write, batch or transaction. With a threshold, it hears
        /// only the values that cross it.
        /// </summary>
        public IDisposable SubscribeBatch(
            BatchHandler<QuantityChange> handler, NameOrKey id = default, string? prefix = null,
            NameOrKey entity = default, long? threshold = null) =>
            Subscriber.OfBatches(World, new(Kind, id, prefix, entity) { Threshold = threshold }, ReadChange, handler,
                Briefly);

        public IDisposable SubscribeThreshold(
            QuantityId id, long threshold, Action<QuantityChange> handler, NameOrKey entity = default) =>
            Subscriber.OfEach(World, new(Kind, id, null, entity) { Threshold = threshold }, ReadChange, handler,
                Briefly);

        /// <summary>Hears any quantity under a prefix cross the threshold, such as the standing with any faction.</summary>
        public IDisposable SubscribeThresholdUnder(
            string prefix, long threshold, Action<QuantityChange> handler, NameOrKey entity = default) =>
            Subscriber.OfEach(
                World, new(Kind, default, prefix, entity) { Threshold = threshold }, ReadChange, handler, Briefly);

        public IDisposable Observe(string entityId, QuantityId id, Action<long> handler) =>
            Subscriber.OfValue(World, Kind, entityId, id.Value, handler, value => handler(value.Bits));

        private static BriefDelivery Briefly(Action<QuantityChange> handler) => (brief, entity, id, _, _) =>
            handler(new QuantityChange(
                entity, QuantityId.Of((Spelling?)id), (long)brief->old_bits, (long)brief->new_bits,
                (ChangeCause)brief->cause));

        private QuantityChange ReadChange(tally_change* change) => new(
            World.EntityNames.Name(&change->entity), World.QuantityNames.Id(&change->item),
            change->old_value.integer, change->new_value.integer, (ChangeCause)change->cause);
    }
}
