#nullable enable
using System;
using System.IO;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>Saves and loads the running game's world, to come back to a state while testing.</summary>
    internal static class SaveMenu
    {
        [MenuItem("Tools/Tally/Save World...")]
        private static void Save() => Use(
            () => EditorUtility.SaveFilePanel("Save", "", "save.json", ""), (world, path) => world.SaveToFile(path));

        [MenuItem("Tools/Tally/Load World...")]
        private static void Load() =>
            Use(() => EditorUtility.OpenFilePanel("Load", "", ""), (world, path) => world.LoadFromFile(path));

        private static void Use(Func<string> choose, Action<World, string> use)
        {
            try
            {
                if (PlaySession.Running is not { } session)
                    UnityConsole.Error("Enter play mode to save or load the game's world.", null);
                else if (choose() is { Length: > 0 } path)
                    use(session.World, path);
            }
            catch (Exception exception) when (exception is TallyException or IOException)
            {
                UnityConsole.Error(exception.Message, null);
            }
        }
    }
}
