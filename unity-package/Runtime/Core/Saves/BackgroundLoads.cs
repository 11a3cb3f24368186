#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// One world's background loads, which are applied in the order they were started: by the bound thread when it
    /// dispatches, or else by a thread that waits for them.
    /// </summary>
    internal sealed unsafe class BackgroundLoads
    {
        /// <summary>The pending loads of every world. Locking it guards this class's other fields too.</summary>
        private static readonly List<Load> Waiting = new();

        private readonly World _world;
        private volatile int _boundThread;
        private volatile bool _wasUsed;

        /// <summary>Whether a thread is waiting for the first load, or applying it.</summary>
        private bool _isBusy;

        public BackgroundLoads(World world) => _world = world;

        /// <summary>Cancels one world's loads or, given null, every world's.</summary>
        public static void Cancel(World? world)
        {
            List<Load> ended;
            lock (Waiting)
                ended = Waiting.FindAll(load => world == null || load.World == world);
            ended.ForEach(Drop);
        }

        /// <summary>With a slot, the path is its folder.</summary>
        public Task<LoadReport> Start(string path, string? slot, LoadMode mode, CancellationToken cancellation)
        {
            using var pins = new Pins();
            var (place, name) = (pins.Text(path), pins.Text(slot));
            ulong task;
            _world.Check(tally_task_load(_world.Handle, &place, slot == null ? null : &name, (uint)mode, &task));
            var load = new Load(_world, task);
            (load.Cancellation, _wasUsed) = (cancellation.Register(() => Drop(load)), true);
            lock (Waiting)
                Waiting.Add(load);
            if (cancellation.IsCancellationRequested)
                Drop(load);
            Continue();
            return load.Outcome.Task;
        }

        /// <summary>Takes the managed id of the bound thread, or 0.</summary>
        public void FollowBinding(int thread)
        {
            _boundThread = thread;
            Continue();
        }

        public void OnDispatch()
        {
            if (!_wasUsed || _boundThread != Environment.CurrentManagedThreadId)
                return;
            while (Claim(onlyIfReady: true) is { } load)
                Apply(load);
        }

        private static bool Take(Load load)
        {
            lock (Waiting)
                return Waiting.Remove(load);
        }

        private static void Drop(Load load)
        {
            if (!Take(load))
                return;
            _ = tally_task_destroy(load.Task);
            load.Outcome.SetCanceled();
        }

        private void Continue()
        {
            if (_boundThread != 0 || Claim(onlyIfReady: false) is not { } load)
                return;
            // On the Web, which has no threads, it is always ready.
            if (BackgroundSaves.IsReady(load.Task, 0))
                Apply(load);
            else
                new Thread(() => WaitAndApply(load)) { IsBackground = true, Name = "Tally loads" }.Start();
        }

        /// <summary>
        /// The world's first load, unless a thread has it already. <see cref="Release"/> must follow.
        /// </summary>
        private Load? Claim(bool onlyIfReady)
        {
            lock (Waiting)
            {
                for (var i = 0; !_isBusy && i < Waiting.Count; i++)
                {
                    if (Waiting[i].World != _world)
                        continue;
                    _isBusy = !onlyIfReady || BackgroundSaves.IsReady(Waiting[i].Task, 0);
                    return _isBusy ? Waiting[i] : null;
                }
                return null;
            }
        }

        private void Release()
        {
            lock (Waiting)
                _isBusy = false;
        }

        private void WaitAndApply(Load load)
        {
            BackgroundSaves.IsReady(load.Task, uint.MaxValue);
            if (_boundThread == 0)
            {
                Apply(load);
                return;
            }
            Release();
            Continue();
        }

        private void Apply(Load load)
        {
            var (isWanted, report, failure) = (Take(load), default(LoadReport), default(Exception));
            try
            {
                report = isWanted ? Finish(load) : null;
            }
            catch (Exception exception)
            {
                _ = tally_task_destroy(load.Task);
                failure = exception;
            }
            Release();
            // Before the task ends, since code that awaited it runs on this thread, and may wait for the next.
            Continue();
            if (report != null)
                load.Outcome.SetResult(report);
            else if (failure != null)
                load.Outcome.SetException(failure);
        }

        private LoadReport Finish(Load load)
        {
            load.Cancellation.Dispose();
            _world.Consumption.Flush(StoreKind.World);
            tally_report report;
            _world.Check(tally_task_finish(load.Task, &report, null));
            return _world.Loaded(StoreKind.World, &report);
        }

        private sealed class Load
        {
            public Load(World world, ulong task) => (World, Task) = (world, task);

            public World World { get; }

            public ulong Task { get; }

            public TaskCompletionSource<LoadReport> Outcome { get; } = new();

            public CancellationTokenRegistration Cancellation { get; set; }
        }
    }
}
