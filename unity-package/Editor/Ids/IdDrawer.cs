#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>A text field, since code may define ids too, with a button that lists the known ones.</summary>
    [CustomPropertyDrawer(typeof(TallyIdAttribute))]
    internal sealed class IdDrawer : PropertyDrawer
    {
        private const float ButtonWidth = 20;
        private const string Unknown = "No definition asset or file in the project has this id.";

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            if (property.propertyType != SerializedPropertyType.String)
            {
                EditorGUI.LabelField(position, label, new GUIContent("[TallyId] needs a string."));
                return;
            }
            if (StoreOf(property) is not { } store)
            {
                EditorGUI.LabelField(position, label, new GUIContent("[TallyId] names no StoreKind field."));
                return;
            }
            var button = new Rect(position) { xMin = position.xMax - ButtonWidth };
            var field = new Rect(position) { xMax = button.x };
            var isMisspelt =
                !property.hasMultipleDifferentValues && ProjectIds.Current.LooksMisspelt(store, property.stringValue);
            EditorGUI.DelayedTextField(field, property, label);
            if (isMisspelt)
            {
                var warning = new GUIContent(EditorGUIUtility.IconContent("console.warnicon.sml").image, Unknown);
                GUI.Label(new Rect(field) { xMin = field.xMax - ButtonWidth }, warning);
            }
            if (EditorGUI.DropdownButton(button, GUIContent.none, FocusType.Passive))
                new IdDropdown(property, ProjectIds.Current.Choices(store)).Show(position);
        }

        private StoreKind? StoreOf(SerializedProperty property)
        {
            var picker = (TallyIdAttribute)attribute;
            if (picker.StoreField == null)
                return picker.Store;
            // The path of a list's element goes on from the list's.
            var path = property.propertyPath;
            if (path.EndsWith(']'))
                path = path[..path.LastIndexOf(".Array.", StringComparison.Ordinal)];
            var parent = path[..(path.LastIndexOf('.') + 1)];
            var beside = property.serializedObject.FindProperty(parent + picker.StoreField);
            return beside?.propertyType == SerializedPropertyType.Enum ? (StoreKind)beside.intValue : null;
        }
    }
}
