#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEditor;

namespace UnityEditor
{
    public enum PlayModeStateChange
    {
        EnteredEditMode,
        ExitingEditMode,
        EnteredPlayMode,
        ExitingPlayMode,
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute
    {
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback? beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public static event Action<PlayModeStateChange>? playModeStateChanged;

        public static event Action? quitting;

        internal static void Raise(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);

        internal static void RaiseQuitting() => quitting?.Invoke();
    }

    public class AssetPostprocessor
    {
    }

    public class SessionState
    {
        public static void SetString(string key, string value) => EditorHost.Session[key] = value;

        public static string GetString(string key, string defaultValue) =>
            EditorHost.Session.GetValueOrDefault(key, defaultValue);

        public static void EraseString(string key) => EditorHost.Session.Remove(key);
    }
}

namespace StandIn
{
    /// <summary>The editor's side of play mode and script reloads. Entering play mode reloads no domain.</summary>
    public static class EditorHost
    {
        /// <summary>What outlasts a domain. A test carries it from one to the next.</summary>
        public static Dictionary<string, string> Session { get; set; } = new();

        public static void LoadScripts(Assembly assembly)
        {
            foreach (var hook in Engine.Marked<InitializeOnLoadMethodAttribute>(assembly))
                Engine.Invoke(hook, null);
        }

        public static void EnterPlayMode(Assembly assembly)
        {
            EditorApplication.Raise(PlayModeStateChange.ExitingEditMode);
            Engine.Play(assembly);
            EditorApplication.Raise(PlayModeStateChange.EnteredPlayMode);
        }

        public static void ExitPlayMode()
        {
            EditorApplication.Raise(PlayModeStateChange.ExitingPlayMode);
            Engine.Quit();
            EditorApplication.Raise(PlayModeStateChange.EnteredEditMode);
        }

        public static void PrepareReload()
        {
            AssemblyReloadEvents.Raise();
            Engine.DisableScripts();
        }

        public static void Import(Assembly assembly, string path)
        {
            var none = Array.Empty<string>();
            foreach (var type in assembly.GetTypes().Where(type => type.BaseType == typeof(AssetPostprocessor)))
            {
                type.GetMethod("OnPostprocessAllAssets", BindingFlags.Static | BindingFlags.NonPublic)
                    .Invoke(null, new object[] { new[] { path }, none, none, none });
            }
        }

        public static void Quit() => EditorApplication.RaiseQuitting();

        public static Editor Inspect(params UnityEngine.Object[] targets)
        {
            var type = targets[0].GetType();
            var inspector = type.Assembly.GetTypes()
                .Single(each => each.GetCustomAttribute<CustomEditor>()?.Inspects(type) == true);
            var editor = (Editor)Activator.CreateInstance(inspector);
            editor.targets = targets;
            return editor;
        }
    }
}
