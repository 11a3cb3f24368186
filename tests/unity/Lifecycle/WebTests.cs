using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using NUnit.Framework;
using StandIn;

namespace Tally.Tests
{
    /// <summary>
    /// Saves as a Web player follows them, with no thread of C#'s. A pipe holds back the folder's tasks, as a browser's
    /// storage does until it answers.
    /// </summary>
    internal sealed class WebTests : Playing, IDisposable
    {
        public WebTests()
        {
            SetHasThreads(false);
            Directory.CreateDirectory(Slots.Folder);
            Run("mkfifo pipe");
            _ = World.LoadFromFileAsync(Slots.Folder + "/pipe", cancellation: new CancellationToken(canceled: true));
        }

        void IDisposable.Dispose()
        {
            SetHasThreads(true);
            Dispose();
        }

        [Test]
        public void ASaveAndAFlushEndOnTheMainThreadInTheFrameAfterTheAnswer()
        {
            var (saving, flushing) = (Slots.AutosaveAsync(World), Slots.FlushAsync());
            var thread = saving.ContinueWith(
                _ => Environment.CurrentManagedThreadId, TaskContinuationOptions.ExecuteSynchronously);
            Engine.Frame();
            Answer();
            Assert.IsFalse(saving.IsCompleted || flushing.IsCompleted);
            Engine.Frame();
            Assert.IsTrue(saving.IsCompleted && flushing.IsCompleted);
            Assert.AreEqual(("autosave-1", Environment.CurrentManagedThreadId), (saving.Result, thread.Result));
        }

        [Test]
        public void CodeThatAwaitsASaveHearsOfItsFailureAndMaySaveAgain()
        {
            Directory.CreateDirectory(Slots.Folder + "/blocked.tally");
            var playing = SaveOrElse("blocked", "other");
            Answer();
            for (var frame = 0; frame < 4; frame++)
            {
                Engine.Frame();
                World.WaitForSaves();
            }
            Assert.IsTrue(playing.IsCompleted);
            Contains(playing.Result, "blocked.tally");
            Logged("A background save failed", "blocked.tally");
            Assert.IsNotNull(Slots.Inspect("other"));
        }

        [Test]
        public void BlockingOnASaveNeedsNoFrame()
        {
            var saving = Slots.AutosaveAsync(World);
            Answer();
            Assert.AreEqual("autosave-1", saving.Result);
            Engine.Frame();
        }

        private static void SetHasThreads(bool value) =>
            typeof(World).Assembly.GetType("Tally.BackgroundSaves").GetProperty("HasThreads").SetValue(null, value);

        private static void Answer()
        {
            Run(": > pipe");
            World.WaitForSaves();
        }

        private static void Run(string command)
        {
            var start = new ProcessStartInfo("sh", $"-c \"{command}\"") { UseShellExecute = false };
            start.WorkingDirectory = Slots.Folder;
            using var shell = Process.Start(start);
            shell.WaitForExit();
            Assert.AreEqual(0, shell.ExitCode, command);
        }

        private static async Task<string> SaveOrElse(string first, string second)
        {
            try
            {
                await Slots.SaveAsync(World, first);
                return "";
            }
            catch (IOException failure)
            {
                await Slots.SaveAsync(World, second);
                return failure.Message;
            }
        }
    }
}
