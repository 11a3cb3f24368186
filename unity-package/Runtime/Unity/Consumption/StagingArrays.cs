#nullable enable
using System;
using Unity.Collections;
using Unity.Jobs;

namespace Tally
{
    /// <summary>The arrays that jobs use in place of a counter, with the jobs that are using them.</summary>
    internal sealed class StagingArrays : IDisposable
    {
        public NativeArray<int> Accumulator;
        public NativeArray<int> Consumptions;
        public JobHandle Readers;
        public JobHandle Writers;
        public JobHandle LastUpdate;

        private readonly ConsumptionCounter _counter;
        private readonly int _mainThread = Environment.CurrentManagedThreadId;
        private readonly Action _finishUpdate;
        private volatile bool _stale;

        public StagingArrays(ConsumptionCounter counter)
        {
            (_counter, _finishUpdate) = (counter, FinishUpdate);
            Allocate(counter.Count);
            Refresh();
            counter.Flushing += Flush;
            counter.Refreshing += Refresh;
        }

        private bool OnMainThread => Environment.CurrentManagedThreadId == _mainThread;

        /// <summary>Catches up with what another thread did to the counter.</summary>
        public void RefreshIfStale()
        {
            if (_stale)
                Refresh();
        }

        public void ScheduleUpdate(long ticks)
        {
            var job = new CopyConsumptionJob
            {
                World = _counter.World.Handle,
                Ticks = (ulong)ticks,
                Accumulator = Accumulator,
                Consumptions = Consumptions,
            };
            Writers = LastUpdate = job.Schedule(JobHandle.CombineDependencies(Readers, Writers));
            Readers = default;
            _counter.BeforeAdd = _finishUpdate;
            JobHandle.ScheduleBatchedJobs();
        }

        public void Dispose()
        {
            _counter.Flushing -= Flush;
            _counter.Refreshing -= Refresh;
            _counter.BeforeAdd = null;
            JobHandle.CombineDependencies(Readers, Writers).Complete();
            if (!_counter.World.IsDisposed)
                Flush();
            Free();
        }

        /// <summary>Runs before an add, which would otherwise count towards the interval that has ended.</summary>
        private void FinishUpdate()
        {
            if (!OnMainThread)
                return;
            _counter.BeforeAdd = null;
            LastUpdate.Complete();
        }

        private void Flush()
        {
            if (!OnMainThread)
            {
                throw new InvalidOperationException(
                    "A world with a ConsumptionSystem must save, load and update on the main thread, the only one " +
                    "that can finish its jobs. To save in the background, call SaveToFileAsync or Snapshot there.");
            }
            Writers.Complete();
            // A replica refuses even zeros, which is all that its accumulator can hold.
            if (!_counter.World.IsReplica)
                _counter.Add(Accumulator.AsSpan());
            Accumulator.AsSpan().Clear();
        }

        private void Refresh()
        {
            if (!OnMainThread)
            {
                _stale = true;
                return;
            }
            _stale = false;
            JobHandle.CombineDependencies(Readers, LastUpdate).Complete();
            var count = _counter.Count;
            if (count != Consumptions.Length)
            {
                Flush();
                Free();
                Allocate(count);
            }
            _counter.ReadConsumptions(Consumptions.AsSpan());
        }

        private void Allocate(int count)
        {
            Accumulator = new NativeArray<int>(count, Allocator.Persistent);
            Consumptions = new NativeArray<int>(count, Allocator.Persistent);
        }

        private void Free()
        {
            Accumulator.Dispose();
            Consumptions.Dispose();
        }
    }
}
