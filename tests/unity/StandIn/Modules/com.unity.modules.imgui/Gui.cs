#nullable enable
using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    public enum FocusType
    {
        Passive,
    }

    public class GUIContent
    {
        public static readonly GUIContent none = new("");

        public GUIContent(string text) => this.text = text;

        public GUIContent(Texture? image, string tooltip) => (this.image, this.tooltip) = (image, tooltip);

        public string text { get; set; } = "";

        public string tooltip { get; set; } = "";

        public Texture? image { get; set; }
    }

    public sealed class GUIStyle
    {
        public GUIStyle() => richText = true;

        public GUIStyle(GUIStyle other) => richText = other.richText;

        public bool richText { get; set; }
    }

    public sealed class GUISkin : ScriptableObject
    {
        public GUIStyle label { get; set; } = new();
    }

    public class GUI
    {
        public static GUISkin skin { get; set; } = new();

        public static void Label(Rect position, GUIContent content) => Screen.Show(content.text + content.tooltip);
    }

    public sealed class GUILayoutOption
    {
    }

    public class GUILayout
    {
        public static void Label(string text, params GUILayoutOption[] options) => Label(text, GUI.skin.label);

        public static void Label(string text, GUIStyle style, params GUILayoutOption[] options) =>
            Screen.Show(style.richText ? text.Replace("<b>", "") : text);

        public static void Label(Texture image, params GUILayoutOption[] options) =>
            Screen.Show($"picture of {image.Content}");

        public static bool Button(string text, params GUILayoutOption[] options) => Screen.Control(text) != null;

        public static bool Toggle(bool value, string text, params GUILayoutOption[] options) => value ^ Button(text);

        public static GUILayoutOption Width(float width) => new();

        public static GUILayoutOption Height(float height) => new();
    }
}

namespace StandIn
{
    /// <summary>Immediate-mode drawing as a list of texts, with one scripted input at a time.</summary>
    public static class Screen
    {
        private static readonly List<string> Shown = new();
        private static (string Control, string Text)? _input;

        /// <summary>The layout groups that have begun and not ended.</summary>
        public static int OpenGroups { get; set; }

        public static int DisabledScopes { get; set; }

        /// <summary>What a file dialog gives. Empty stands for Cancel.</summary>
        public static string ChosenFile { get; set; } = "";

        public static string[] Draw(object target, string method = "OnGUI")
        {
            Shown.Clear();
            Engine.Send(target, method);
            return OpenGroups == 0 ? Shown.ToArray() : throw new InvalidOperationException("A group is left open.");
        }

        /// <summary>Clicks, or types into, the first enabled control with that label or content.</summary>
        public static void Use(object target, string control, string text = "", string method = "OnGUI")
        {
            _input = (control, text);
            Draw(target, method);
            var wasUsed = _input == null;
            _input = null;
            if (!wasUsed)
                throw new InvalidOperationException($"There is no control '{control}' in: {string.Join(" | ", Shown)}");
        }

        public static void Show(string text) => Shown.Add(text);

        /// <summary>Draws a control, and returns its input if it has one.</summary>
        public static string? Control(string label)
        {
            Show(label);
            if (DisabledScopes > 0 || _input is not var (control, text) || control != label)
                return null;
            _input = null;
            return text;
        }
    }
}
