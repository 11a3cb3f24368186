#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>The usual fields, and under them the mistakes in the definitions files.</summary>
    [CustomEditor(typeof(GameplayKitConfig))]
    internal sealed class ConfigInspector : Editor
    {
        private const int MostMistakes = 20;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (target != Resources.Load<GameplayKitConfig>(GameplayKitConfig.ResourceName))
            {
                EditorGUILayout.HelpBox(
                    $"Tally reads only the config named {GameplayKitConfig.ResourceName} in a Resources folder.",
                    MessageType.Warning);
                return;
            }
            foreach (var mistake in ProjectIds.Current.Mistakes.Take(MostMistakes))
                EditorGUILayout.HelpBox(Markup.WithoutTags(mistake), MessageType.Error);
        }
    }
}
