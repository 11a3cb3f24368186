#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>Writes a constant for each of the project's ids, so that a misspelt one does not compile.</summary>
    internal static class ConstantsMenu
    {
        [MenuItem("Tools/Tally/Generate Constants")]
        private static void Generate()
        {
            var config = Resources.Load<GameplayKitConfig>(GameplayKitConfig.ResourceName);
            var (path, className) = config == null
                ? (GameplayKitConfig.DefaultConstantsFile, GameplayKitConfig.DefaultConstantsClass)
                : (config.constantsFile, config.constantsClass);
            try
            {
                var outcome = Write(path, Source(className)) ? $"Tally wrote '{path}'." : $"'{path}' is up to date.";
                Debug.Log(Markup.WithoutTags(outcome));
            }
            catch (Exception exception)
                when (exception is ArgumentException or TallyException or IOException or UnauthorizedAccessException)
            {
                UnityConsole.Error($"Tally did not write '{path}': {exception.Message}", config);
            }
        }

        private static string Source(string className)
        {
            using var scratch = new World();
            var mistakes = new List<string>();
            ProjectIds.Register(scratch, mistakes);
            // Without that file's constants, the game would stop compiling.
            return mistakes.Count == 0
                ? scratch.GenerateConstants(SourceLanguage.CSharp, className)
                : throw new ArgumentException($"the definitions have mistakes.\n{string.Join("\n", mistakes)}");
        }

        /// <summary>Leaves alone a file that is up to date, which saves a recompile.</summary>
        private static bool Write(string path, string source)
        {
            if (!path.EndsWith(".cs", StringComparison.Ordinal))
                throw new ArgumentException("the config's Constants File must end in .cs.");
            var present = File.Exists(path) ? File.ReadAllText(path) : "";
            // Version control may have changed the line endings.
            present = present.Replace("\r\n", "\n", StringComparison.Ordinal);
            if (present == source)
                return false;
            var notice = source[..source.IndexOf("\n\n", StringComparison.Ordinal)];
            if (!string.IsNullOrWhiteSpace(present) && !present.Contains(notice, StringComparison.Ordinal))
                throw new IOException("Tally did not generate that file. Name another as the config's Constants File.");
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path)));
            File.WriteAllText(path, source);
            AssetDatabase.Refresh();
            return true;
        }
    }
}
