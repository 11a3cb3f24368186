#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType
    {
        Generic = -1,
        String = 3,
        Enum = 7,
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public sealed class CustomPropertyDrawer : Attribute
    {
        internal readonly Type DrawnType;

        public CustomPropertyDrawer(Type type) => DrawnType = type;
    }

    public abstract class PropertyDrawer
    {
        public PropertyAttribute attribute { get; internal set; } = null!;

        public abstract void OnGUI(Rect position, SerializedProperty property, GUIContent label);
    }

    /// <summary>As in Unity, an edit reaches the objects only when it is applied.</summary>
    public class SerializedObject : IDisposable
    {
        internal readonly List<(string Path, object Value)> Edits = new();

        public SerializedObject(Object[] objs) => targetObjects = objs;

        public Object[] targetObjects { get; }

        public SerializedProperty? FindProperty(string propertyPath) =>
            Place.Find(targetObjects[0], propertyPath) == null ? null : new(this, propertyPath);

        public bool ApplyModifiedProperties()
        {
            foreach (var target in targetObjects)
                Edits.ForEach(edit => Place.Find(target, edit.Path)!.Write(edit.Value));
            return Edits.RemoveAll(_ => true) > 0;
        }

        public void Dispose() => GC.SuppressFinalize(this);
    }

    public class SerializedProperty
    {
        internal SerializedProperty(SerializedObject owner, string path) =>
            (serializedObject, propertyPath) = (owner, path);

        public SerializedObject serializedObject { get; }

        public string propertyPath { get; }

        public SerializedPropertyType propertyType => Value switch
        {
            string => SerializedPropertyType.String,
            Enum => SerializedPropertyType.Enum,
            _ => SerializedPropertyType.Generic,
        };

        public bool hasMultipleDifferentValues => Values.Distinct().Count() > 1;

        public int intValue => Convert.ToInt32(Value, CultureInfo.InvariantCulture);

        public string stringValue
        {
            get => (string)Value;
            set => serializedObject.Edits.Add((propertyPath, value));
        }

        internal object Value => Values.First();

        private IEnumerable<object> Values =>
            serializedObject.targetObjects.Select(target => Place.Find(target, propertyPath)!.Value);

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) =>
            serializedObject.FindProperty($"{propertyPath}.{relativePropertyPath}")!;
    }

    public sealed class EditorGUI
    {
        public static int indentLevel { get; set; }

        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property)
        {
            Screen.OpenGroups++;
            return label;
        }

        public static void EndProperty() => Screen.OpenGroups--;

        public static Rect PrefixLabel(Rect totalPosition, GUIContent label) => totalPosition;

        public static void LabelField(Rect position, GUIContent label, GUIContent label2) => Screen.Show(label2.text);

        public static bool PropertyField(Rect position, SerializedProperty property, GUIContent label) =>
            Screen.Control(Convert.ToString(property.Value, CultureInfo.InvariantCulture)) != null;

        public static void DelayedTextField(Rect position, SerializedProperty property, GUIContent label)
        {
            if (Screen.Control(property.stringValue) is { } typed)
                property.stringValue = typed;
        }

        public static bool DropdownButton(Rect position, GUIContent content, FocusType focusType) =>
            Screen.Control("▾") != null;

        public readonly struct DisabledScope : IDisposable
        {
            private readonly int _depth;

            public DisabledScope(bool disabled) => Screen.DisabledScopes += _depth = disabled ? 1 : 0;

            public void Dispose() => Screen.DisabledScopes -= _depth;
        }

        public sealed class IndentLevelScope : IDisposable
        {
            private readonly int _increment;

            public IndentLevelScope(int increment) => indentLevel += _increment = increment;

            public void Dispose() => indentLevel -= _increment;
        }
    }
}

namespace StandIn
{
    /// <summary>One serialized field in an inspector, under its property drawer. Screen can draw it.</summary>
    public sealed class DrawnField
    {
        private readonly SerializedProperty _property;
        private readonly PropertyDrawer _drawer;

        public DrawnField(Assembly package, string path, params Object[] targets)
        {
            _property = new SerializedObject(targets).FindProperty(path)!;
            var attribute = Place.Find(targets[0], path)!.Field.GetCustomAttribute<PropertyAttribute>();
            var drawn = (attribute ?? _property.Value).GetType();
            _drawer = (PropertyDrawer)Activator.CreateInstance(package.GetTypes()
                .Single(type => type.GetCustomAttribute<CustomPropertyDrawer>()?.DrawnType == drawn));
            _drawer.attribute = attribute!;
        }

        public void OnGUI()
        {
            _drawer.OnGUI(new Rect(0, 0, 300, 18), _property, GUIContent.none);
            _property.serializedObject.ApplyModifiedProperties();
        }
    }

    /// <summary>Where a property's path leads, such as "rows.Array.data[0].id".</summary>
    internal sealed class Place
    {
        private Place(FieldInfo field, object value, Action<object> write) =>
            (Field, Value, Write) = (field, value, write);

        public FieldInfo Field { get; }

        public object Value { get; }

        public Action<object> Write { get; }

        public static Place? Find(object target, string path)
        {
            Place? place = new(null!, target, _ => { });
            foreach (var step in path.Replace("Array.data[", "").Replace("]", "").Split('.'))
                place = int.TryParse(step, out var index) ? place?.Element(index) : place?.Member(step);
            return place;
        }

        private Place Element(int index) => new(Field, ((IList)Value)[index], value => ((IList)Value)[index] = value);

        private Place? Member(string name)
        {
            var field =
                Value.GetType().GetField(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            if (field == null || !(field.IsPublic || field.IsDefined(typeof(SerializeField))))
                return null;
            return new(field, field.GetValue(Value), value =>
            {
                field.SetValue(Value, value);
                // A struct was a copy.
                Write(Value);
            });
        }
    }
}
