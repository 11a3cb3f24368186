#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>A native library that a player loads, and what to do where the project lacks it.</summary>
    internal sealed class NeededLibrary
    {
        private const string Install =
            "This copy of the package lacks it or has it disabled. Install the .tgz of a release, or one from " +
            "`cargo xtask dist --all`.";

        /// <summary>As a plug-in's importer spells it, or null if any will do.</summary>
        private readonly string? _cpu;

        private NeededLibrary(string name, string? cpu = null, string remedy = Install) =>
            (Name, _cpu, Remedy) = (name, cpu, remedy);

        public string Name { get; }

        public string Remedy { get; }

        public bool IsMetBy(string cpu) => _cpu == null || _cpu.Equals(cpu, StringComparison.OrdinalIgnoreCase);

        /// <summary>For the project's present settings.</summary>
        public static IEnumerable<NeededLibrary> For(BuildTarget target) =>
            target == BuildTarget.Android ? AndroidCpus().Select(ForAndroid) : new[] { ForOneCpu(target) };

        private static NeededLibrary ForOneCpu(BuildTarget target) => target switch
        {
            BuildTarget.StandaloneWindows =>
                new("32-bit Windows", "x86", "In the build settings, set Architecture to Intel 64-bit."),
            BuildTarget.StandaloneWindows64 when IsArm64(target) => new("Windows on ARM64", "ARM64"),
            BuildTarget.StandaloneWindows64 => new("Windows on x64", "x86_64"),
            BuildTarget.StandaloneLinux64 when IsArm64(target) =>
                new("desktop Linux on ARM64", "ARM64", "In the build settings, set Architecture to Intel 64-bit."),
            BuildTarget.StandaloneLinux64 => new("Linux"),
            BuildTarget.StandaloneOSX => new("macOS"),
            BuildTarget.EmbeddedLinux => ForEmbeddedLinux(),
            BuildTarget.iOS when PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK =>
                new("the iOS simulator", "ARM64Simulator", "In Player Settings, set Target SDK to Device SDK."),
            BuildTarget.iOS => new("iOS"),
            BuildTarget.WebGL => new("the Web"),
            _ => new(target.ToString(), null,
                "Build for Windows, macOS, Linux, Android, iOS or the Web, or remove the package from the project."),
        };

        private static bool IsArm64(BuildTarget target) =>
            "ARM64".Equals(
                EditorUserBuildSettings.GetPlatformSettings(BuildPipeline.GetBuildTargetName(target), "Architecture"),
                StringComparison.OrdinalIgnoreCase);

        /// <summary>An obsolete CPU may still be set, but Unity no longer builds for it.</summary>
        private static IEnumerable<string> AndroidCpus() =>
            from field in typeof(AndroidArchitecture).GetFields(BindingFlags.Public | BindingFlags.Static)
            let cpu = (AndroidArchitecture)field.GetValue(null)
            where cpu is not (AndroidArchitecture.None or AndroidArchitecture.All)
            where !field.IsDefined(typeof(ObsoleteAttribute)) && PlayerSettings.Android.targetArchitectures.HasFlag(cpu)
            select field.Name;

        private static NeededLibrary ForAndroid(string cpu) =>
            new($"Android on {cpu}", cpu, cpu is "ARMv7" or "ARM64" or "X86_64"
                ? Install
                : $"In Player Settings, clear {cpu} under Target Architectures.");

        private static NeededLibrary ForEmbeddedLinux()
        {
            // Unity 6 moved the setting into the platform's own module, which most editors do not have.
            var setting =
                Type.GetType("UnityEditor.EmbeddedLinux.Settings, UnityEditor.EmbeddedLinux.Extensions")
                    ?.GetProperty("architecture")
                ?? typeof(EditorUserBuildSettings).GetProperty("selectedEmbeddedLinuxArchitecture");
            var cpu = $"{setting.GetValue(null)}";
            var remedy = cpu == "Arm64" ? Install : "In the build settings, set Architecture to Arm64.";
            return new($"Embedded Linux on {cpu}", cpu, remedy);
        }
    }
}
