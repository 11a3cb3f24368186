#nullable enable
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Tally
{
    /// <summary>
    /// Runs a save's task where no thread can wait for it: in the first frame in which the library is ready. It is a
    /// scheduler so that code which blocks on the task runs it at once, where it would otherwise freeze the page.
    /// </summary>
    internal sealed class PolledSave : TaskScheduler
    {
        /// <summary>Oldest first. Only the one thread uses it.</summary>
        private static readonly List<PolledSave> Waiting = new();

        private readonly ulong _native;
        private readonly Task _finishing;

        private PolledSave(ulong native, Task finishing) => (_native, _finishing) = (native, finishing);

        public static void Start(ulong native, Task finishing) => finishing.Start(new PolledSave(native, finishing));

        public static void OnFrame()
        {
            if (Waiting.Count == 0)
                return;
            // Code that awaited one runs within this loop, and may start another.
            foreach (var save in Waiting.FindAll(save => BackgroundSaves.IsReady(save._native, 0)))
            {
                Waiting.Remove(save);
                save.TryExecuteTask(save._finishing);
            }
        }

        protected override void QueueTask(Task task) => Waiting.Add(this);

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) => TryExecuteTask(task);

        protected override IEnumerable<Task> GetScheduledTasks() => new[] { _finishing };
    }
}
