#nullable enable
using System.Linq;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>
    /// The usual fields, and under them why an asset would not register. The library is asked, so the inspector and
    /// the game cannot disagree.
    /// </summary>
    internal abstract class DefinitionInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            foreach (var asset in targets.Cast<IDefinitionAsset>())
            {
                if (Refusal.Of(() => DefinitionAssets.DefinitionOf(asset)) is { } refusal)
                    EditorGUILayout.HelpBox(Markup.WithoutTags(refusal), MessageType.Error);
            }
        }
    }
}
