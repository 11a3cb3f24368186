#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections;
using Unity.Jobs;

namespace Tally
{
    /// <summary>
    /// A <see cref="ConsumptionCounter"/> as arrays for jobs, indexed by <see cref="ResourceKey.Index"/>. Use it on the
    /// main thread, and ask for the arrays anew for each job: registering a resource replaces them.
    /// </summary>
    public class ConsumptionSystem : IDisposable
    {
        /// <summary>The default of <see cref="ConsumptionSettings.UpdatesPerDay"/>.</summary>
        public static readonly int kUpdatesPerDay = 32;

        private static readonly Dictionary<ConsumptionCounter, ConsumptionSystem> Live = new();

        private StagingArrays? _arrays;
        private long _dueTicks;
        private bool _running;

        /// <summary>A system over the default world's consumption.</summary>
        public ConsumptionSystem() : this(DefaultWorld.Current.Consumption)
        {
        }

        /// <exception cref="InvalidOperationException">The counter already has a system.</exception>
        public ConsumptionSystem(ConsumptionCounter counter)
        {
            Counter = counter ?? throw new ArgumentNullException(nameof(counter));
            if (!Live.TryAdd(counter, this))
                throw new InvalidOperationException(
                    "This world already has a ConsumptionSystem. Use it, or dispose it.");
        }

        public ConsumptionCounter Counter { get; }

        /// <summary>The writers so far and the last update: what a new producer must wait for.</summary>
        public JobHandle producerHandle => _arrays?.Writers ?? default;

        internal bool IsDisposed { get; private set; }

        private StagingArrays Arrays
        {
            get
            {
                if (IsDisposed)
                    throw new ObjectDisposedException(GetType().Name);
                if (_arrays == null)
                    OnCreate();
                var arrays = _arrays ?? throw new InvalidOperationException("OnCreate must call base.OnCreate().");
                arrays.RefreshIfStale();
                return arrays;
            }
        }

        /// <summary>Ticks between updates.</summary>
        public virtual int GetUpdateInterval() => Counter.Settings.UpdateInterval;

        /// <summary>The rates per day, to read after <paramref name="deps"/>.</summary>
        public NativeArray<int> GetConsumptions(out JobHandle deps)
        {
            deps = Arrays.LastUpdate;
            return Arrays.Consumptions;
        }

        /// <summary>
        /// The array to add amounts to after <paramref name="deps"/>. An update or a save moves them into the counter.
        /// </summary>
        public NativeArray<int> GetConsumptionAccumulator(out JobHandle deps)
        {
            RefuseReplica();
            deps = Arrays.Writers;
            return Arrays.Accumulator;
        }

        /// <summary>Makes the next update wait for a job that reads the rates.</summary>
        public void AddConsumptionReader(JobHandle deps) =>
            Arrays.Readers = JobHandle.CombineDependencies(Arrays.Readers, deps);

        /// <summary>Makes the next update, save or writer wait for a job that adds to the accumulator.</summary>
        public void AddConsumptionWriter(JobHandle deps) =>
            Arrays.Writers = JobHandle.CombineDependencies(Arrays.Writers, deps);

        /// <summary>Schedules one update after the readers and writers, without waiting for them.</summary>
        public void Update() => RunUpdate(0);

        /// <summary>
        /// Moves the clock on, and schedules the update job if an update falls due. When several do, that one job runs
        /// them all, so that what was added is spread over the whole time.
        /// </summary>
        public void Advance(long ticks)
        {
            // The job moves the clock too.
            Arrays.LastUpdate.Complete();
            if (ticks < Counter.TicksUntilUpdate)
                Counter.Advance(ticks);
            else
                RunUpdate(ticks);
        }

        /// <summary>
        /// Like <see cref="World.Advance"/>, with the updates in a job, so that it waits for no writer. Handlers
        /// of the effects run before consumption has moved.
        /// </summary>
        public void AdvanceWorld(double elapsed, double dayLength) =>
            Advance(Counter.World.AdvanceAndDefer(elapsed, dayLength));

        /// <summary>Calls <see cref="OnStopRunning"/> if there was an update since the last stop.</summary>
        public void Stop()
        {
            if (!_running)
                return;
            _running = false;
            OnStopRunning();
        }

        /// <summary>Returns every accumulator and rate to zero.</summary>
        public void SetDefaults() => Counter.Clear();

        /// <summary>Writes the accumulators, with what jobs have added, and then the rates.</summary>
        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            Counter.Flush(StoreKind.Consumption);
            using var values = new NativeArray<int>(Counter.Count, Allocator.Temp);
            Counter.ReadAccumulators(values.AsSpan());
            writer.Write(values);
            Counter.ReadConsumptions(values.AsSpan());
            writer.Write(values);
        }

        /// <summary>
        /// Reads what <see cref="Serialize"/> wrote. Resources that are newer than the save return to zero.
        /// </summary>
        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            using var accumulators = reader.Read(Allocator.Temp);
            using var consumptions = reader.Read(Allocator.Temp);
            Counter.LoadArrays(accumulators.AsSpan(), consumptions.AsSpan());
        }

        /// <summary>Finishes the jobs, gives their amounts to the counter, and frees the arrays.</summary>
        public void Dispose()
        {
            if (IsDisposed)
                return;
            try
            {
                Stop();
                if (_arrays != null)
                    OnDestroy();
            }
            finally
            {
                IsDisposed = true;
                Live.Remove(Counter);
                FreeArrays();
            }
            GC.SuppressFinalize(this);
        }

        internal static ConsumptionSystem? Of(ConsumptionCounter counter) => Live.GetValueOrDefault(counter);

        internal static void DisposeAll()
        {
            foreach (var system in new List<ConsumptionSystem>(Live.Values))
            {
                try
                {
                    system.Dispose();
                }
                catch (Exception exception)
                {
                    TallyLog.Report(exception);
                }
            }
        }

        /// <summary>Allocates the arrays. It runs at their first use, so after every constructor.</summary>
        protected virtual void OnCreate() => _arrays ??= new StagingArrays(Counter);

        /// <summary>Schedules the update job.</summary>
        protected virtual void OnUpdate() => Arrays.ScheduleUpdate(_dueTicks);

        protected virtual void OnStopRunning()
        {
        }

        /// <summary>Frees the arrays.</summary>
        protected virtual void OnDestroy() => FreeArrays();

        private void RunUpdate(long ticks)
        {
            _ = Arrays;
            RefuseReplica();
            (_dueTicks, _running) = (ticks, true);
            OnUpdate();
        }

        /// <summary>The library would refuse too, but only later, and in a job.</summary>
        private void RefuseReplica()
        {
            if (Counter.World.IsReplica)
                throw new TallyException(TallyError.ReadOnly, "Only its server counts a replica's consumption.", null);
        }

        private void FreeArrays()
        {
            var arrays = _arrays;
            _arrays = null;
            arrays?.Dispose();
        }
    }
}
