#nullable enable
using System.Threading;
using System.Threading.Tasks;

namespace Tally
{
    public sealed unsafe partial class World
    {
        internal readonly BackgroundLoads Loads;

        /// <summary>
        /// Waits for the background saves of every world. Quitting and unloading do so by themselves.
        /// </summary>
        public static void WaitForSaves() => BackgroundSaves.WaitForAll();

        /// <summary>Like <see cref="SaveToFile"/>. It captures the world now, and writes on another thread.</summary>
        public Task SaveToFileAsync(string path) => BackgroundSaves.Start(this, path, null, null);

        /// <summary>
        /// Like <see cref="LoadFromFile"/>, reading on another thread. A bound world changes only in its thread's
        /// <see cref="Dispatch"/>, so await the task there: blocking on it would never end. A load that is cancelled,
        /// or whose world ends, changes nothing.
        /// </summary>
        public Task<LoadReport> LoadFromFileAsync(
            string path, LoadMode mode = LoadMode.Replace, CancellationToken cancellation = default) =>
            Loads.Start(path, null, mode, cancellation);
    }
}
