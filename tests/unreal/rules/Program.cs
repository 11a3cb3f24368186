using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnrealBuildTool;

/// <summary>Prints what the plugin's rules ask for on each platform, in the project of the working folder.</summary>
internal static class Program
{
    private static void Main()
    {
        foreach (UnrealTargetPlatform platform in Enum.GetValues(typeof(UnrealTargetPlatform)))
        {
            Console.WriteLine(platform);
            try
            {
                var rules = new TallyLibrary(new ReadOnlyTargetRules { Platform = platform });
                Print("link", rules.PublicAdditionalLibraries);
                Print("link system", rules.PublicSystemLibraries);
                Print("delay", rules.PublicDelayLoadDLLs);
                Print("stage", rules.RuntimeDependencies.Paths);
                Print("define", rules.PublicDefinitions);
            }
            catch (BuildException refusal)
            {
                Print("refuse", new[] { refusal.Message });
            }
        }
        foreach (var project in new[] { "Game.uproject", "Other/Game.uproject", null })
        {
            Console.WriteLine(project ?? "no project");
            var target = new ReadOnlyTargetRules { ProjectFile = project == null ? null : new FileInfo(project) };
            Print("stage", new Tally(target).RuntimeDependencies.Paths);
        }
        Console.WriteLine("modules of a game");
        var runtime = new Tally(new ReadOnlyTargetRules());
        Print("use", runtime.PublicDependencyModuleNames.Concat(runtime.PrivateDependencyModuleNames));
    }

    private static void Print(string verb, IEnumerable<string> items)
    {
        var libraries = Path.GetFullPath("Plugins/Tally/Source/ThirdParty/TallyLibrary/");
        foreach (var item in items)
            Console.WriteLine($"  {verb} {item.Replace(libraries, "").Replace('\\', '/')}");
    }
}
