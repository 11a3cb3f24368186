#nullable enable
using UnityEditor;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>The kind, and beside it the value of that kind.</summary>
    [CustomPropertyDrawer(typeof(AuthoredValue))]
    internal sealed class AuthoredValueDrawer : PropertyDrawer
    {
        private const float KindWidth = 64;
        private const float Gap = 4;

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            var row = EditorGUI.PrefixLabel(position, EditorGUI.BeginProperty(position, label, property));
            var kind = property.FindPropertyRelative(nameof(AuthoredValue.kind));
            var value = property.FindPropertyRelative((AuthoredKind)kind.intValue switch
            {
                AuthoredKind.Bool => nameof(AuthoredValue.boolValue),
                AuthoredKind.Int => nameof(AuthoredValue.intValue),
                AuthoredKind.Float => nameof(AuthoredValue.floatValue),
                _ => nameof(AuthoredValue.stringValue),
            });
            // The label has taken the indent already.
            using (new EditorGUI.IndentLevelScope(-EditorGUI.indentLevel))
            {
                EditorGUI.PropertyField(new Rect(row) { width = KindWidth }, kind, GUIContent.none);
                EditorGUI.PropertyField(new Rect(row) { xMin = row.x + KindWidth + Gap }, value, GUIContent.none);
            }
            EditorGUI.EndProperty();
        }
    }
}
