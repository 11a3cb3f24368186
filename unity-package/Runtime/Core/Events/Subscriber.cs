#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>Takes all the matching changes of one write, batch or transaction. The span lasts for the call.</summary>
    public delegate void BatchHandler<T>(ReadOnlySpan<T> changes);

    internal unsafe delegate void Delivery(tally_change* changes, int count);

    internal unsafe delegate T ChangeReader<T>(tally_change* change);

    /// <summary>For a change that the caller has just made, and whose names and strings it gives.</summary>
    internal unsafe delegate void BriefDelivery(
        tally_brief* brief, string name, object? id, string? oldText, string? newText);

    /// <summary>One subscription. Disposing it ends it, and does nothing if it has ended.</summary>
    internal sealed unsafe class Subscriber : Callback, IDisposable
    {
        private readonly Delivery _deliver;
        private readonly BriefDelivery? _hear;
        private readonly HandlerOwner? _owner;
        private long _handle;
        private volatile bool _hasEnded;

        /// <summary>
        /// A delivery calls the game's handler, and ends with that handler's owner. The ledger, flags and attributes
        /// need <paramref name="hear"/>.
        /// </summary>
        public Subscriber(World world, in Filter filter, Delegate handler, Delivery deliver, BriefDelivery? hear = null)
            : base(world)
        {
            (_deliver, _hear) = (deliver, hear);
            using var pins = new Pins();
            var native = new tally_filter
            {
                size = (uint)sizeof(tally_filter),
                store = (uint)filter.Store,
                options = (filter.WholeBatch ? TALLY_FILTER_WHOLE_BATCH : 0)
                    | (filter.Observes ? TALLY_FILTER_OBSERVE : 0)
                    | (filter.Threshold.HasValue ? TALLY_FILTER_THRESHOLD : 0),
                item = pins.Ref(filter.Id),
                prefix = pins.Text(filter.Prefix),
                entity = pins.Ref(filter.Entity),
                threshold = filter.Threshold ?? 0,
            };
            _owner = HandlerOwner.Watch(handler, Drop);
            Join(&native);
        }

        /// <summary>0 until the library has written it.</summary>
        public long Handle => Atomic.Load(ref _handle);

        public bool HasEnded => _hasEnded;

        /// <summary>Called when the subscription ends because its handler's owner was destroyed.</summary>
        public Action? Dropped { get; set; }

        public static Subscriber OfEach<T>(
            World world, Filter filter, ChangeReader<T> read, Action<T> handler,
            Func<Action<T>, BriefDelivery>? briefly = null)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            return new Subscriber(world, filter, handler, (change, _) => handler(read(change)),
                briefly?.Invoke(handler));
        }

        public static Subscriber OfBatches<T>(
            World world, Filter filter, ChangeReader<T> read, BatchHandler<T> handler,
            Func<Action<T>, BriefDelivery>? briefly = null)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            filter.WholeBatch = true;
            // A running handler is never called again, so one array is enough.
            var batch = new T[1];
            var hear = briefly?.Invoke(change =>
            {
                batch[0] = change;
                handler(batch.AsSpan(0, 1));
            });
            return new Subscriber(world, filter, handler, (changes, count) =>
            {
                if (batch.Length < count)
                    batch = new T[Math.Max(count, batch.Length * 2)];
                for (var i = 0; i < count; i++)
                    batch[i] = read(changes + i);
                handler(batch.AsSpan(0, count));
            }, hear);
        }

        /// <summary>Observes one value. An observer's change has the present value as its new one.</summary>
        public static Subscriber OfValue(
            World world, StoreKind store, string? entity, string? id, Delegate handler, Action<FlagValue> show)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            return new Subscriber(
                world, new(store, id, entity: entity) { Observes = true }, handler,
                (change, _) =>
                {
                    // Caches the id's spelling, which a write needs before it can ask for briefs.
                    if (store == StoreKind.Ledger)
                        world.QuantityNames.Id(&change->item);
                    else if (store == StoreKind.Attributes)
                        world.AttributeNames.Name(&change->item);
                    show(change->new_value.ToFlag());
                },
                (brief, _, _, _, text) => show(new FlagValue((FlagKind)brief->new_kind, (long)brief->new_bits, text)));
        }

        /// <summary>No exception leaves this, or <see cref="Hear"/>.</summary>
        public void Deliver(tally_change* changes, int count)
        {
            try
            {
                if (_owner == null || _owner.StillLives())
                    _deliver(changes, count);
            }
            catch (Exception exception)
            {
                TallyLog.Report(exception);
            }
        }

        public void Hear(tally_brief* brief, string name, object? id, string? oldText, string? newText)
        {
            try
            {
                if (_owner == null || _owner.StillLives())
                    _hear!(brief, name, id, oldText, newText);
            }
            catch (Exception exception)
            {
                TallyLog.Report(exception);
            }
        }

        public void Dispose()
        {
            End();
            if (Handle != 0)
                World.CheckUnlessEnded(tally_world_unsubscribe(World.Handle, (ulong)Handle));
        }

        protected override void End()
        {
            _hasEnded = true;
            World.Calls.Remove(this);
        }

        /// <summary>Holds no lock, since observing runs handlers.</summary>
        private void Join(tally_filter* filter)
        {
            World.Calls.Expect(this);
            try
            {
                fixed (long* handle = &_handle)
                    World.Check(tally_world_subscribe(
                        World.Handle, filter, Trampolines.Change, Lend(), Trampolines.ReleaseSubscriber,
                        (ulong*)handle));
            }
            finally
            {
                if (Handle == 0)
                    _hasEnded = true;
                World.Calls.Settle(this);
            }
            // Its owner may have been found destroyed before there was a handle to end.
            if (_hasEnded)
                Dispose();
        }

        private void Drop()
        {
            Dispose();
            Dropped?.Invoke();
        }

        internal struct Filter
        {
            public readonly StoreKind Store;
            public readonly NameOrKey Id;
            public readonly string? Prefix;
            public readonly NameOrKey Entity;
            public long? Threshold;
            public bool WholeBatch;
            public bool Observes;

            public Filter(StoreKind store, NameOrKey id = default, string? prefix = null, NameOrKey entity = default)
                : this() => (Store, Id, Prefix, Entity) = (store, id, prefix, entity);
        }
    }
}
