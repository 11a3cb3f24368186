#nullable enable
using System;
using System.IO;
using System.Text;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>
    /// Makes a text asset of a .tsv file, as Unity does of a .csv. It does not claim the extension, since Unity
    /// rejects both importers where a project has another that does.
    /// </summary>
    [ScriptedImporter(1, null, new[] { "tsv" })]
    internal sealed class TsvImporter : ScriptedImporter
    {
        /// <summary>Takes a file that Unity has just imported, if nothing else made an asset of it.</summary>
        public static void Adopt(string path)
        {
            var isCandidate = path.EndsWith(".tsv", StringComparison.OrdinalIgnoreCase)
                && path.StartsWith("Assets/", StringComparison.Ordinal)
                && !path.StartsWith("Assets/StreamingAssets/", StringComparison.Ordinal);
            if (!isCandidate || AssetDatabase.GetMainAssetTypeAtPath(path) != typeof(DefaultAsset)
                || AssetDatabase.GetImporterOverride(path) != null)
                return;
            AssetDatabase.SetImporterOverride<TsvImporter>(path);
            AssetDatabase.ImportAsset(path);
        }

        public override void OnImportAsset(AssetImportContext ctx)
        {
            try
            {
                ctx.AddObjectToAsset("text", new TextAsset(Read(ctx.assetPath)));
            }
            catch (DecoderFallbackException)
            {
                ctx.LogImportWarning(Markup.WithoutTags($"'{ctx.assetPath}' is not text in UTF-8. Save it as that."));
            }
        }

        /// <summary>A byte order mark may choose UTF-16. A spreadsheet program may still have the file open.</summary>
        private static string Read(string path)
        {
            using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
            using var reader = new StreamReader(file, new UTF8Encoding(false, throwOnInvalidBytes: true));
            return reader.ReadToEnd();
        }
    }
}
