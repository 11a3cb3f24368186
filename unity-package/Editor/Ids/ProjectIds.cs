#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>The ids of the config's definitions files, and of every definition asset in the project.</summary>
    internal sealed class ProjectIds
    {
        private static ProjectIds? _current;

        private readonly List<string> _mistakes = new();
        private readonly HashSet<(StoreKind Store, object Id)> _defined;
        private readonly StoreKind[] _stores;
        private readonly int _edits;
        private IReadOnlyList<IdChoice> _choices = Array.Empty<IdChoice>();

        private ProjectIds()
        {
            if (Refusal.Of(Read) is { } missingLibrary)
                _mistakes.Add(missingLibrary);
            _defined = _choices.Select(choice => Compared(choice.Store, choice.Id)).ToHashSet();
            _stores = _choices.Select(choice => choice.Store).Distinct().ToArray();
            // Last, since loading an asset counts as an edit.
            _edits = DefinitionAssets.Edits;
        }

        /// <summary>Read again after an edit or an import.</summary>
        public static ProjectIds Current =>
            _current?._edits == DefinitionAssets.Edits ? _current : _current = new ProjectIds();

        /// <summary>The mistakes in the definitions files. A file that has one gives no ids.</summary>
        public IReadOnlyList<string> Mistakes => _mistakes;

        /// <summary>Registers the ids with their labels, in the same order on every machine.</summary>
        public static void Register(World scratch, List<string> mistakes)
        {
            foreach (var (name, bytes) in SessionSettings.FromResources().Files)
            {
                if (Refusal.Of(() => scratch.Define(name, bytes)) != null)
                    mistakes.AddRange(scratch.CheckDefinitions(name, bytes).Select(mistake => $"{name}: {mistake}"));
            }
            var paths = AssetDatabase.FindAssets($"t:{nameof(DefinitionAsset)}")
                .Select(AssetDatabase.GUIDToAssetPath).Distinct().OrderBy(path => path, StringComparer.Ordinal);
            foreach (var asset in paths.SelectMany(AssetDatabase.LoadAllAssetsAtPath).OfType<DefinitionAsset>())
            {
                // An asset that has no id yet says so in its own inspector.
                if (asset.DefinitionIn(scratch) == null)
                    _ = Refusal.Of(() => asset.RegisterLabels(scratch));
            }
        }

        /// <summary>During play, with those that the game's code has added.</summary>
        public IEnumerable<IdChoice> Choices(StoreKind store)
        {
            var live = PlaySession.Running is { World: { IsDisposed: false } world }
                ? world.GetIdChoices(store).Where(choice => !_defined.Contains(Compared(choice.Store, choice.Id)))
                : Enumerable.Empty<IdChoice>();
            return _choices.Where(choice => Covers(store, choice.Store)).Concat(live);
        }

        /// <summary>False in a store that has no ids here, since the game's code then defines them all.</summary>
        public bool LooksMisspelt(StoreKind store, string id)
        {
            var stores = Array.FindAll(_stores, each => Covers(store, each));
            return id != "" && stores.Length > 0 && !stores.Any(each => _defined.Contains(Compared(each, id)));
        }

        private static bool Covers(StoreKind wanted, StoreKind store) => wanted == StoreKind.World || wanted == store;

        private static (StoreKind, object) Compared(StoreKind store, string id) =>
            (store, store is StoreKind.Flags or StoreKind.Sections ? id : (object)new QuantityId(id));

        private void Read()
        {
            using var scratch = new World();
            Register(scratch, _mistakes);
            _choices = scratch.GetIdChoices();
        }
    }
}
