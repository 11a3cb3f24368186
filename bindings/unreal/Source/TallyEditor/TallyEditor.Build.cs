using UnrealBuildTool;

/// <summary>The id picker and the live view's tab. Tally.uplugin keeps this module out of games.</summary>
public class TallyEditor : ModuleRules
{
    public TallyEditor(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        PrivateDependencyModuleNames.AddRange(new[]
        {
            "BlueprintGraph", "Core", "CoreUObject", "Engine", "GraphEditor", "InputCore", "PropertyEditor", "Slate",
            "SlateCore", "Tally", "TallyLibrary", "UnrealEd", "WorkspaceMenuStructure",
        });
    }
}
