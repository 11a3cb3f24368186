#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>Writers add to each resource's accumulator, and an update folds it into a smoothed rate per day.</summary>
    public sealed unsafe partial class ConsumptionCounter : DefinedStore
    {
        /// <summary>A counter with a private world. <see cref="World.Consumption"/> is the one that shares a save.</summary>
        public ConsumptionCounter() : this(null)
        {
        }

        internal ConsumptionCounter(World? world) : base(world, StoreKind.Consumption)
        {
        }

        /// <summary>
        /// For code that stages amounts in arrays of its own: add them now. Raised on the calling thread before an
        /// update, a save, a snapshot, a hash, a load, a rollback or a reset. An exception stops that call.
        /// </summary>
        public event Action? Flushing;

        /// <summary>
        /// For code that mirrors the rates in an array: read them again. Raised after anything that may change them or
        /// their number, and before each <see cref="World.Reloaded"/> handler.
        /// </summary>
        public event Action? Refreshing;

        /// <summary>Set while Unity's update job may be running, which an add must wait for.</summary>
        internal Action? BeforeAdd { get; set; }

        public long TicksUntilUpdate
        {
            get
            {
                ulong ticks;
                World.Check(tally_consumption_ticks_until_update(Handle, &ticks));
                return (long)ticks;
            }
        }

        /// <summary>Adds to the resource's accumulator, saturating.</summary>
        public void Add(NameOrKey resource, long amount)
        {
            BeforeAdd?.Invoke();
            var target = new tally_ref(KeyOfRegistered(resource));
            World.Check(tally_consumption_add(Handle, &target, amount));
        }

        /// <summary>Adds an amount to each resource in registration order. A shorter span leaves the rest alone.</summary>
        public void Add(ReadOnlySpan<int> amounts)
        {
            BeforeAdd?.Invoke();
            fixed (int* pinned = amounts)
                World.Check(tally_consumption_add_all(Handle, pinned, (uint)amounts.Length));
        }

        /// <summary>The consumption per day.</summary>
        public long Get(NameOrKey resource)
        {
            var target = new tally_ref(KeyOfRegistered(resource));
            long rate;
            World.Check(tally_consumption_get(Handle, &target, &rate));
            return rate;
        }

        /// <summary>Writes each resource's rate, saturating, and returns <see cref="Count"/>, which must fit.</summary>
        public int ReadConsumptions(Span<int> consumptions)
        {
            fixed (int* pinned = consumptions)
                return Read(null, pinned, consumptions.Length);
        }

        /// <summary>Like <see cref="ReadConsumptions"/>, for what was added since the last update.</summary>
        public int ReadAccumulators(Span<int> accumulators)
        {
            fixed (int* pinned = accumulators)
                return Read(pinned, null, accumulators.Length);
        }

        /// <summary>Folds every accumulator into its rate, and zeroes it.</summary>
        public void Update()
        {
            Flush(Kind);
            World.Check(tally_consumption_update(Handle));
            Refresh(Kind);
        }

        /// <summary>Moves the clock on, runs the updates that fall due, and returns how many did.</summary>
        public long Advance(long ticks)
        {
            if (ticks < 0)
                throw new ArgumentOutOfRangeException(nameof(ticks), ticks, "The clock cannot run backwards.");
            // Most frames have no update, and should not wait for jobs.
            if (Flushing != null && ticks >= TicksUntilUpdate)
                Flush(Kind);
            ulong updates;
            World.Check(tally_consumption_advance(Handle, (ulong)ticks, &updates));
            if (updates > 0)
                Refresh(Kind);
            return (long)updates;
        }

        /// <summary>Loads the positional form of a save. Resources past the end of the spans return to zero.</summary>
        public void LoadArrays(ReadOnlySpan<int> accumulators, ReadOnlySpan<int> consumptions)
        {
            if (accumulators.Length != consumptions.Length)
                throw new ArgumentException($"{accumulators.Length} accumulators do not match {consumptions.Length} rates.");
            Flush(Kind);
            fixed (int* sums = accumulators, rates = consumptions)
                World.Check(tally_consumption_load_arrays(Handle, sums, rates, (uint)accumulators.Length));
            Refresh(Kind);
        }

        public ResourceState GetState(NameOrKey resource)
        {
            var target = new tally_ref(KeyOfRegistered(resource));
            tally_counter counter;
            World.Check(tally_consumption_get_counter(Handle, &target, &counter));
            return new ResourceState(counter.accumulator, counter.smoothed, counter.started != 0);
        }

        /// <summary>Overwrites a resource's state, as an editor does.</summary>
        public void SetState(NameOrKey resource, ResourceState state)
        {
            var target = new tally_ref(KeyOfRegistered(resource));
            var counter = new tally_counter
            {
                accumulator = state.Accumulator,
                smoothed = state.Smoothed,
                started = state.Started ? 1u : 0,
            };
            World.Check(tally_consumption_set_counter(Handle, &target, &counter));
            Refresh(Kind);
        }

        /// <summary>
        /// Whether so many days may bring an update that staged arrays must take part in. The clock holds up to a tick.
        /// </summary>
        internal bool MayUpdateStaged(double days) =>
            (Flushing ?? Refreshing) != null && (days * Settings.TicksPerDay) + 1 >= TicksUntilUpdate;

        internal void Flush(StoreKind scope) => Raise(Flushing, scope);

        internal void Refresh(StoreKind scope) => Raise(Refreshing, scope);

        private static void Raise(Action? handlers, StoreKind scope)
        {
            if (handlers != null && scope is StoreKind.World or StoreKind.Consumption)
                handlers();
        }

        private int Read(int* accumulators, int* rates, int capacity)
        {
            // An empty span pins as null, which would mean "not wanted" instead of "too short".
            int nowhere;
            if (capacity == 0)
                rates = &nowhere;
            uint count;
            World.Check(tally_consumption_read_all(Handle, accumulators, rates, (uint)capacity, &count));
            return (int)count;
        }
    }
}
