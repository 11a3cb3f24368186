#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>Applies a definitions file that is edited during play.</summary>
    internal sealed class DefinitionFileWatcher : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(
            string[] importedAssets, string[] deletedAssets, string[] movedAssets, string[] movedFromAssetPaths)
        {
            if (importedAssets.Length > 0 && PlaySession.Running is { World: { IsDisposed: false } } session)
                session.Follow(SessionSettings.FromResources());
        }
    }
}
