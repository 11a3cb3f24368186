#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The library's background saves as tasks. None needs the game's thread, so that may block on one.
    /// </summary>
    internal static unsafe class BackgroundSaves
    {
        /// <summary>The tasks that a thread is about to end, each of which may have a failure to log.</summary>
        private static readonly List<Task> Finishing = new();

        private static volatile bool _anyStarted;

        static BackgroundSaves()
        {
            AppDomain.CurrentDomain.ProcessExit += (_, _) => WaitForAll();
            AppDomain.CurrentDomain.UnhandledException += (_, _) => WaitForAll();
        }

        /// <summary>Set once the game is quitting, when nothing would wait for a save that began later.</summary>
        public static bool FinishAtOnce { get; set; }

        /// <summary>Without threads, a save's task ends in <see cref="PolledSave.OnFrame"/>.</summary>
        public static bool HasThreads { get; set; } =
#if UNITY_WEBGL && !UNITY_EDITOR
            false;
#else
            true;
#endif

        /// <summary>With a slot, the path is its folder. The task gives the slot's name.</summary>
        public static Task<string> Start(World world, string path, string? slot, tally_slot_header* header)
        {
            world.Consumption.Flush(StoreKind.World);
            using var pins = new Pins();
            var (place, name) = (pins.Text(path), pins.Text(slot));
            _anyStarted = true;
            ulong started;
            world.Check(tally_task_save(world.Handle, &place, slot == null ? null : &name, header, &started));
            return Follow(started);
        }

        public static Task Flush(string folder)
        {
            Library.Require();
            using var pins = new Pins();
            var place = pins.Text(folder);
            _anyStarted = true;
            ulong started;
            Errors.Check(tally_task_flush(&place, &started));
            return Follow(started);
        }

        public static void WaitForAll()
        {
            if (_anyStarted)
                Errors.Check(tally_task_wait_all());
            Task[] finishing;
            lock (Finishing)
                finishing = Finishing.ToArray();
            // Unlike Wait, this does not throw a task's exception.
            Array.ForEach(finishing, task => Task.WaitAny(task));
        }

        /// <summary>A task that has ended leaves nothing to wait for, so it is ready too.</summary>
        public static bool IsReady(ulong task, uint milliseconds)
        {
            uint isReady;
            return tally_task_wait(task, milliseconds, &isReady) != TALLY_OK || isReady != 0;
        }

        private static Task<string> Follow(ulong task)
        {
            const TaskCreationOptions Options = TaskCreationOptions.LongRunning | TaskCreationOptions.HideScheduler;
            var finishing = new Task<string>(() => Finish(task), Options);
            if (FinishAtOnce || IsReady(task, 0))
                finishing.RunSynchronously(TaskScheduler.Default);
            else if (HasThreads)
                StartThread(finishing);
            else
                PolledSave.Start(task, finishing);
            return finishing;
        }

        private static void StartThread(Task finishing)
        {
            lock (Finishing)
            {
                Finishing.RemoveAll(task => task.IsCompleted);
                finishing.Start(TaskScheduler.Default);
                Finishing.Add(finishing);
            }
        }

        private static string Finish(ulong task)
        {
            try
            {
                tally_string name;
                Errors.Check(tally_task_finish(task, null, &name));
                return name.Take();
            }
            catch (Exception failure) when (failure is not TallyException { Error: TallyError.Superseded })
            {
                // A task cannot tell whether anyone will await it, and an autosave seldom is.
                TallyLog.Warn($"A background save failed: {failure.Message}");
                throw;
            }
        }
    }
}
