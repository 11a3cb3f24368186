using System;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEditor.Build;
using static UnityEditor.AndroidArchitecture;
using static UnityEditor.BuildTarget;

namespace Tally.Tests
{
    /// <summary>Each test starts in a project that has the plug-ins of a release.</summary>
    internal sealed class BuildCheckTests : TestBase
    {
        private static readonly (string File, BuildTarget Target, string Cpu)[] Released =
        {
            ("windows-x64/tally.dll", StandaloneWindows64, "x86_64"),
            ("windows-arm64/tally.dll", StandaloneWindows64, "ARM64"),
            ("linux-x64/libtally.so", StandaloneLinux64, "AnyCPU"),
            ("linux-arm64/libtally.so", EmbeddedLinux, "ARM64"),
            ("macos/libtally.dylib", StandaloneOSX, "AnyCPU"),
            ("ios/libtally.a", iOS, "ARM64"),
            ("android-arm64/libtally.so", Android, "ARM64"),
            ("android-armv7/libtally.so", Android, "ARMv7"),
            ("android-x64/libtally.so", Android, "X86_64"),
            ("web/libtally.a", WebGL, ""),
        };

        public BuildCheckTests()
        {
            BuildHost.Settings.Clear();
            InstallAllBut("");
            PlayerSettings.Android.targetArchitectures = ARMv7 | ARM64 | X86_64;
            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.DeviceSDK;
            PlayerSettings.WebGL.threadsSupport = false;
            EditorUserBuildSettings.selectedEmbeddedLinuxArchitecture = EmbeddedLinuxArchitecture.Arm64;
        }

        [Test]
        public void ABuildNeedsEachOfItsLibrariesAndNoOtherPlugInWillDo()
        {
            foreach (var (file, target, cpu) in Released)
            {
                SetArchitecture(StandaloneWindows64, cpu == "ARM64" ? "arm64" : "x64");
                InstallAllBut("");
                Build(target);
                InstallAllBut(file);
                BuildHost.AddPlugin("Assets/libother.so", target, cpu);
                Stops(target, "no native library", "Install the .tgz of a release");
            }
        }

        [Test]
        public void OnlyTheChosenAndroidCpusAreNeededAndAllThatLackAreNamed()
        {
            InstallAllBut("android-armv7/libtally.so");
            PlayerSettings.Android.targetArchitectures = ARM64;
            Build(Android);
            PlayerSettings.Android.targetArchitectures = All;
            var message = Stops(Android, "Android on ARMv7", "clear X86 under Target Architectures");
            Assert.AreEqual(2, message.Split('\n').Length, message);
        }

        [Test]
        public void ACpuOrSettingThatNoReleaseServesNamesWhatToChange()
        {
            Stops(StandaloneWindows, "32-bit Windows", "set Architecture to Intel 64-bit");
            SetArchitecture(StandaloneLinux64, "ARM64");
            Stops(StandaloneLinux64, "Linux on ARM64", "set Architecture to Intel 64-bit");
            EditorUserBuildSettings.selectedEmbeddedLinuxArchitecture = EmbeddedLinuxArchitecture.X64;
            Stops(EmbeddedLinux, "X64", "set Architecture to Arm64");
            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.SimulatorSDK;
            Stops(iOS, "simulator", "Device SDK");
            PlayerSettings.WebGL.threadsSupport = true;
            Stops(WebGL, "threadsSupport");
            Build(StandaloneOSX);
        }

        [Test]
        public void AnotherPlatformStopsUntilTheProjectHasALibraryForIt()
        {
            Stops(tvOS, "tvOS", "remove the package");
            BuildHost.AddPlugin("Assets/Plugins/libtally.a", tvOS, "");
            Build(tvOS);
        }

        private static void InstallAllBut(string absent)
        {
            BuildHost.Plugins.Clear();
            foreach (var (file, target, cpu) in Array.FindAll(Released, plugin => plugin.File != absent))
                BuildHost.AddPlugin($"Packages/com.tally.gamestate/Plugins/{file}", target, cpu);
        }

        private static void SetArchitecture(BuildTarget target, string cpu) =>
            BuildHost.Settings[(BuildPipeline.GetBuildTargetName(target), "Architecture")] = cpu;

        private static void Build(BuildTarget target) => BuildHost.Build(typeof(DefaultWorld).Assembly, target);

        private static string Stops(BuildTarget target, params string[] words) =>
            Refused<BuildFailedException>(() => Build(target), words).Message;
    }
}
