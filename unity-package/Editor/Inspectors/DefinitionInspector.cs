#nullable enable
using System.Linq;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>
    /// The usual fields, and under them why an asset would not register. The library is asked, so the inspector and
    /// the game cannot disagree.
    /// </summary>
    [CustomEditor(typeof(DefinitionAsset), editorForChildClasses: true), CanEditMultipleObjects]
    internal sealed class DefinitionInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            foreach (var asset in targets.Cast<DefinitionAsset>())
            {
                if (Refusal.Of(() => asset.OwnDefinition()) is { } refusal)
                    EditorGUILayout.HelpBox(Markup.WithoutTags(refusal), MessageType.Error);
            }
        }
    }
}
