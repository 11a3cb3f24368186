#nullable enable
using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum MessageType
    {
        Info,
        Warning,
        Error,
    }

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public class MenuItem : Attribute
    {
        public string menuItem;

        public MenuItem(string itemName) => menuItem = itemName;
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class CustomEditor : Attribute
    {
        internal readonly Predicate<Type> Inspects;

        public CustomEditor(Type inspectedType, bool editorForChildClasses = false) =>
            Inspects = editorForChildClasses ? inspectedType.IsAssignableFrom : inspectedType.Equals;
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute
    {
    }

    public class Editor : ScriptableObject
    {
        public UnityEngine.Object[] targets { get; internal set; } = Array.Empty<UnityEngine.Object>();

        public UnityEngine.Object target => targets[0];

        public virtual void OnInspectorGUI() => DrawDefaultInspector();

        public bool DrawDefaultInspector() => Screen.Control("fields") != null;
    }

    public class EditorWindow : ScriptableObject
    {
        public static EditorWindow? focusedWindow { get; private set; }

        public static T GetWindow<T>(string title) where T : EditorWindow => (T)(focusedWindow = CreateInstance<T>());

        public void Repaint()
        {
        }
    }

    public sealed class EditorGUIUtility
    {
        public static bool editingTextField { get; set; }

        public static GUIContent IconContent(string name) => new(new Texture(), "");
    }

    public static class EditorUtility
    {
        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) =>
            Screen.ChosenFile;

        public static string OpenFilePanel(string title, string directory, string extension) => Screen.ChosenFile;
    }

    public sealed class EditorStyles
    {
        public static GUIStyle wordWrappedLabel { get; } = new();

        public static GUIStyle boldLabel { get; } = new();

        public static GUIStyle toolbarSearchField { get; } = new();
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => Screen.Show($"{type}: {message}");

        public static string TextField(string text, GUIStyle style, params GUILayoutOption[] options) =>
            TextField("Search", text);

        public static string TextField(string label, string text, params GUILayoutOption[] options) =>
            Screen.Control(label) ?? text;

        public static string DelayedTextField(string text, params GUILayoutOption[] options) => TextField(text, text);

        public static bool Toggle(bool value, params GUILayoutOption[] options) =>
            ToggleLeft(value ? "[x]" : "[ ]", value);

        public static bool ToggleLeft(string label, bool value, params GUILayoutOption[] options) =>
            GUILayout.Toggle(value, label);

        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options)
        {
            Screen.OpenGroups++;
            return scrollPosition;
        }

        public static void EndScrollView() => Screen.OpenGroups--;

        // Unity's returns a Rect, which nothing here uses.
        public static void BeginHorizontal(params GUILayoutOption[] options) => Screen.OpenGroups++;

        public static void EndHorizontal() => Screen.OpenGroups--;
    }
}
