#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace UnityEditor
{
    public enum BuildTarget
    {
        StandaloneOSX,
        StandaloneWindows,
        StandaloneWindows64,
        StandaloneLinux64,
        EmbeddedLinux,
        Android,
        iOS,
        tvOS,
        WebGL,
    }

    /// <summary>Retired stands for a CPU that Unity has marked obsolete, as Unity 6 has X86.</summary>
    [Flags]
    public enum AndroidArchitecture : uint
    {
        None = 0,
        ARMv7 = 1,
        ARM64 = 2,
        X86 = 4,
        X86_64 = 8,
        [Obsolete("Unity no longer builds for it.")]
        Retired = 16,
        All = uint.MaxValue,
    }

    public enum iOSSdkVersion
    {
        DeviceSDK,
        SimulatorSDK,
    }

    public enum EmbeddedLinuxArchitecture
    {
        Arm64,
        X64,
    }

    public sealed class PlayerSettings
    {
        public static class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }

        public static class iOS
        {
            public static iOSSdkVersion sdkVersion { get; set; }
        }

        public static class WebGL
        {
            public static bool threadsSupport { get; set; }
        }
    }

    public class EditorUserBuildSettings
    {
        public static EmbeddedLinuxArchitecture selectedEmbeddedLinuxArchitecture { get; set; }

        public static string GetPlatformSettings(string platformName, string name) =>
            BuildHost.Settings.GetValueOrDefault((platformName, name), "");
    }

    public class BuildPipeline
    {
        public static string GetBuildTargetName(BuildTarget targetPlatform) => $"{targetPlatform}";
    }

    public sealed class PluginImporter
    {
        private readonly BuildTarget _target;
        private readonly string _cpu;

        internal PluginImporter(string path, BuildTarget target, string cpu) =>
            (assetPath, _target, _cpu) = (path, target, cpu);

        public string assetPath { get; }

        public static PluginImporter[] GetImporters(BuildTarget platform) =>
            BuildHost.Plugins.Where(plugin => plugin._target == platform).ToArray();

        public string GetPlatformData(BuildTarget platform, string key) =>
            platform == _target && key == "CPU" ? _cpu : "";
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message)
        {
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; internal set; }
    }
}

namespace StandIn
{
    /// <summary>The editor's side of building a player, up to the checks that come first.</summary>
    public static class BuildHost
    {
        public static Dictionary<(string Platform, string Name), string> Settings { get; } = new();

        public static List<PluginImporter> Plugins { get; } = new();

        public static void AddPlugin(string path, BuildTarget target, string cpu) => Plugins.Add(new(path, target, cpu));

        public static void Build(Assembly assembly, BuildTarget target)
        {
            var report = new BuildReport { summary = new() { platform = target } };
            var checks = assembly.GetTypes().Where(type => type.GetInterface(nameof(IPreprocessBuildWithReport)) != null);
            foreach (var check in checks)
                ((IPreprocessBuildWithReport)Activator.CreateInstance(check)).OnPreprocessBuild(report);
        }
    }
}
