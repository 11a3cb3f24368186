#nullable enable
using System;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>Keeps the pickers, and a running game, up with the definitions that are imported.</summary>
    internal sealed class DefinitionFileWatcher : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(
            string[] importedAssets, string[] deletedAssets, string[] movedAssets, string[] movedFromAssetPaths)
        {
            Array.ForEach(importedAssets, TsvImporter.Adopt);
            DefinitionAssets.NoteEdit();
            if (importedAssets.Length > 0 && PlaySession.Running is { World: { IsDisposed: false } } session)
                session.Follow(SessionSettings.FromResources());
        }
    }
}
