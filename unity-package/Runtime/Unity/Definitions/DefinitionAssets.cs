#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Object = UnityEngine.Object;

namespace Tally
{
    /// <summary>
    /// Registers assets and files with a world, and again when they are edited. An id keeps its first definition. An
    /// empty slot is skipped; a bad or rival asset is logged, and stops no other.
    /// </summary>
    internal sealed class DefinitionAssets
    {
        private static int _edits;

        private readonly World _world;
        private readonly int _mainThread = Environment.CurrentManagedThreadId;
        private readonly HashSet<Object> _listed = new();
        private readonly ConcurrentDictionary<(StoreKind, object), Object> _sources = new();
        private IReadOnlyList<(string Name, byte[] Bytes)> _files = Array.Empty<(string, byte[])>();

        public DefinitionAssets(World world)
        {
            _world = world;
            // A game may give an asset straight to the ledger.
            world.Ledger.Defined += definition =>
            {
                if (definition is QuantityDefinitionAsset asset)
                    _sources[asset.Defines] = asset;
            };
        }

        /// <summary>Counts edits of definitions, so that the editor knows when to read the ids again.</summary>
        public static int Edits => Volatile.Read(ref _edits);

        public static void NoteEdit() => Interlocked.Increment(ref _edits);

        /// <summary>Skips the files that are as they were in the previous call.</summary>
        public void RegisterFiles(IReadOnlyList<(string Name, byte[] Bytes)> files)
        {
            foreach (var (name, bytes) in files)
            {
                if (!_files.Any(known => known.Name == name && known.Bytes.AsSpan().SequenceEqual(bytes)))
                    LogRefusal(() => _world.Define(name, bytes), name, null);
            }
            _files = files;
        }

        /// <summary>Every clone of a prefab brings the same assets, which are registered only once.</summary>
        public void Register(IEnumerable<DefinitionAsset?> assets)
        {
            foreach (var asset in assets)
            {
                if (asset != null && _listed.Add(asset))
                    Apply(asset);
            }
        }

        /// <summary>Unity also validates an asset as it loads, on any thread, when it is not yet in use.</summary>
        public void FollowEdit(DefinitionAsset asset)
        {
            if (Environment.CurrentManagedThreadId != _mainThread)
                return;
            if (_listed.Contains(asset) || _sources.Values.Contains(asset))
                Apply(asset);
        }

        private static void LogRefusal(Action register, string name, Object? asset) =>
            Refusal.Log(register, $"Tally did not register the asset '{name}'", asset);

        private void Apply(DefinitionAsset asset) => LogRefusal(() =>
        {
            var first = _sources.GetValueOrDefault(asset.Defines);
            if (ReferenceEquals(first, asset) || asset.DefinitionIn(_world) is not { } present)
                asset.RegisterWith(_world);
            else if (!present.Equals(asset.OwnDefinition()))
                throw Rival(asset.Defines, first);
            else if (first != null)
                return;
            _sources[asset.Defines] = asset;
        }, asset.name, asset);

        private static ArgumentException Rival((StoreKind Store, object Id) defined, Object? first)
        {
            var source = first is null ? "code or a definitions file"
                : first == null ? "an asset that has since been unloaded"
                : $"the asset '{first.name}'";
            var advice = defined.Store == StoreKind.Attributes
                ? "List one asset everywhere, and give each container its own Starting Values."
                : "List one asset everywhere.";
            return new($"{source} already defines '{defined.Id}' differently, and that definition stays. {advice}");
        }
    }
}
