#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>
    /// Settings that are read when play starts, from a Resources folder under the name <see cref="ResourceName"/>.
    /// A game without one gets the defaults.
    /// </summary>
    [CreateAssetMenu(menuName = "Tally/Gameplay Kit Config", fileName = ResourceName)]
    public sealed class GameplayKitConfig : ScriptableObject
    {
        public const string ResourceName = "GameplayKitConfig";

        internal const string DefaultConstantsFile = "Assets/Ids.cs";
        internal const string DefaultConstantsClass = "Ids";

        [Tooltip("Register IWorldFlagService when play starts.")]
        public bool enableWorldFlags = true;

        [Tooltip("Definitions in JSON, CSV or TSV, registered in this order before the first scene loads.")]
        public TextAsset?[] definitionFiles = Array.Empty<TextAsset>();

        [Tooltip("The script that Tools > Tally > Generate Constants writes.")]
        public string constantsFile = DefaultConstantsFile;

        [Tooltip("The class of the constants, after any namespaces, such as Game.Ids.")]
        public string constantsClass = DefaultConstantsClass;

        private void OnValidate() => DefinitionAssets.NoteEdit();
    }
}
