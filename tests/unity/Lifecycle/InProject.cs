using System;
using System.IO;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tally.Tests
{
    /// <summary>A session whose working folder is an empty project, as the editor's is.</summary>
    internal abstract class InProject : Playing, IDisposable
    {
        private readonly string _before = Environment.CurrentDirectory;

        protected InProject()
        {
            Directory.CreateDirectory(Path.Combine(Application.persistentDataPath, "Assets"));
            Environment.CurrentDirectory = Application.persistentDataPath;
            EditorHost.Import(Package, "Assets");
        }

        public new void Dispose()
        {
            Environment.CurrentDirectory = _before;
            base.Dispose();
        }

        protected static T Import<T>(string path, T asset) where T : Object
        {
            Engine.Assets[path] = asset;
            EditorHost.Import(Package, path);
            return asset;
        }

        protected static TextAsset Sheet(string name, string text) => new(text) { name = name };

        protected static GameplayKitConfig Configure(params TextAsset[] definitionFiles) =>
            Import(GameplayKitConfig.ResourceName, Asset<GameplayKitConfig>(new { definitionFiles }));
    }
}
