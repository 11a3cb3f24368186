#nullable enable
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Tally.Editing
{
    /// <summary>Stops a build whose player could not load the native library. Unity itself would finish it.</summary>
    internal sealed class BuildCheck : IPreprocessBuildWithReport
    {
        private static readonly string[] FileNames = { "tally.dll", "libtally.so", "libtally.dylib", "libtally.a" };

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            var target = report.summary.platform;
            // Wherever they are, so that a studio can add a library that it built itself.
            var cpus = PluginImporter.GetImporters(target)
                .Where(plugin => FileNames.Contains(Path.GetFileName(plugin.assetPath)))
                .Select(plugin => plugin.GetPlatformData(target, "CPU"))
                .ToArray();
            var problems = NeededLibrary.For(target)
                .Where(need => !cpus.Any(need.IsMetBy))
                .Select(need => $"Tally has no native library for {need.Name}. {need.Remedy}")
                .ToList();
            if (target == BuildTarget.WebGL && PlayerSettings.WebGL.threadsSupport)
            {
                problems.Add(
                    "Tally's library for the Web does not link with threads. In Player Settings, turn off Native " +
                    "C/C++ Multithreading, which is PlayerSettings.WebGL.threadsSupport.");
            }
            if (problems.Count > 0)
                throw new BuildFailedException(string.Join("\n", problems));
        }
    }
}
