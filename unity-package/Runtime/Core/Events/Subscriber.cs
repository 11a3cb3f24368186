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

    /// <summary>One subscription. Disposing it ends it, and does nothing if it has ended.</summary>
    internal sealed unsafe class Subscriber : Callback, IDisposable
    {
        private readonly Delivery _deliver;
        private readonly HandlerOwner? _owner;
        private readonly ulong _handle;

        /// <summary>The delivery calls the game's handler, and ends with that handler's owner.</summary>
        public Subscriber(World world, in Filter filter, Delegate handler, Delivery deliver) : base(world)
        {
            _deliver = deliver;
            using var pins = new Pins();
            var native = new tally_filter
            {
                size = (uint)sizeof(tally_filter),
                store = (uint)filter.Store,
                options = (filter.WholeBatch ? TALLY_FILTER_WHOLE_BATCH : 0)
                    | (filter.Threshold.HasValue ? TALLY_FILTER_THRESHOLD : 0),
                item = pins.Ref(filter.Id),
                prefix = pins.Text(filter.Prefix),
                entity = pins.Ref(filter.Entity),
                threshold = filter.Threshold ?? 0,
            };
            ulong handle;
            world.Check(tally_world_subscribe(
                world.Handle, &native, Trampolines.Change, Lend(), Trampolines.ReleaseSubscriber, &handle));
            _handle = handle;
            _owner = HandlerOwner.Watch(handler, Drop);
        }

        /// <summary>Called when the subscription ends because its handler's owner was destroyed.</summary>
        public Action? Dropped { get; set; }

        public static Subscriber OfEach<T>(World world, Filter filter, ChangeReader<T> read, Action<T> handler)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            return new Subscriber(world, filter, handler, (change, _) => handler(read(change)));
        }

        public static Subscriber OfBatches<T>(World world, Filter filter, ChangeReader<T> read, BatchHandler<T> handler)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            filter.WholeBatch = true;
            // A world makes one delivery at a time, so one array serves them all.
            var batch = Array.Empty<T>();
            return new Subscriber(world, filter, handler, (changes, count) =>
            {
                if (batch.Length < count)
                    batch = new T[Math.Max(count, batch.Length * 2)];
                for (var i = 0; i < count; i++)
                    batch[i] = read(changes + i);
                handler(batch.AsSpan(0, count));
            });
        }

        public void Deliver(tally_change* changes, int count)
        {
            if (_owner == null || _owner.StillLives())
                _deliver(changes, count);
        }

        public void Dispose() => World.CheckUnlessEnded(tally_world_unsubscribe(World.Handle, _handle));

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

            public Filter(StoreKind store, NameOrKey id = default, string? prefix = null, NameOrKey entity = default)
                : this() => (Store, Id, Prefix, Entity) = (store, id, prefix, entity);
        }
    }
}
