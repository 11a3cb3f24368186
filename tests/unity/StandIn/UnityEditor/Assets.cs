#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class DefaultAsset : Object
    {
    }

    /// <summary>Holds the assets of <see cref="Engine.Assets"/>. An asset's guid is its path.</summary>
    public sealed class AssetDatabase
    {
        private static readonly Dictionary<string, Type> Overrides = new();

        /// <summary>The stand-in's own count.</summary>
        public static int Refreshes { get; private set; }

        public static string[] FindAssets(string filter) => Engine.Assets
            .Where(asset => IsOfType(asset.Value.GetType(), filter)).Select(asset => asset.Key).ToArray();

        private static bool IsOfType(Type? type, string filter) =>
            type != null && (filter == $"t:{type.Name}" || IsOfType(type.BaseType, filter));

        public static string GUIDToAssetPath(string guid) => guid;

        public static Object[] LoadAllAssetsAtPath(string assetPath) => new[] { Engine.Assets[assetPath] };

        public static Type? GetMainAssetTypeAtPath(string assetPath) =>
            Engine.Assets.GetValueOrDefault(assetPath)?.GetType();

        public static Type? GetImporterOverride(string path) => Overrides.GetValueOrDefault(path);

        public static void SetImporterOverride<T>(string path) where T : ScriptedImporter =>
            Overrides[path] = typeof(T);

        public static void ImportAsset(string path)
        {
            ((ScriptedImporter)Activator.CreateInstance(Overrides[path])).OnImportAsset(new(path));
            EditorHost.Import(Overrides[path].Assembly, path);
        }

        public static void Refresh() => Refreshes++;
    }
}

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class)]
    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[]? exts, string[] overrideExts) =>
            (this.version, fileExtensions, overrideFileExtensions) = (version, exts, overrideExts);

        public int version { get; }

        public string[]? fileExtensions { get; }

        public string[] overrideFileExtensions { get; }
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        internal AssetImportContext(string path) => assetPath = path;

        public string assetPath { get; }

        public void AddObjectToAsset(string identifier, Object obj)
        {
            obj.name = Path.GetFileNameWithoutExtension(assetPath);
            Engine.Assets[assetPath] = obj;
        }

        public void LogImportWarning(string msg) => Debug.LogWarning(msg);
    }
}
