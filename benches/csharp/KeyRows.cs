using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally.Benchmarks
{
    /// <summary>Calls by key and in batches, with no handler, against a dictionary keyed by integers.</summary>
    internal sealed class KeyRows : IDisposable
    {
        private const int BatchSize = 1024;

        private readonly NumberedLedger _theirs = new();
        private readonly QuantityLedger _ours;
        private readonly int[] _entities;
        private readonly int[] _ids;
        private readonly EntityKey[] _entityKeys;
        private readonly QuantityKey[] _keys;
        private readonly long[] _ones = Enumerable.Repeat(1L, BatchSize).ToArray();
        private readonly long[] _results = new long[BatchSize];

        private KeyRows(int entities)
        {
            var workload = Workload.Of(entities);
            (_entities, _ids, _ours) = (workload.EntityOrder, workload.IdOrder, workload.NewWorld().Ledger);
            _entityKeys = workload.VisitedEntities(_ours.World.GetEntityKey);
            _keys = workload.VisitedIds(id => _ours.GetKey(id));
            for (var entity = 0; entity < entities; entity++)
            {
                for (var id = 0; id < Workload.IdCount; id++)
                    _theirs.Add(entity, id, Workload.StartOf(entity, id));
            }
        }

        public static void Run()
        {
            foreach (var entities in new[] { 1_000, 100_000 })
            {
                using var rows = new Rows<KeyRows>($"{entities} entities", () => new KeyRows(entities));
                rows.Measure("by key: get", Target.None, keyed => keyed.Get());
                rows.Measure("by key: add", Target.None, keyed => keyed.Add());
                rows.Measure($"batches of {BatchSize}: get", Target.None, keyed => keyed.InBatches(add: false));
                rows.Measure($"batches of {BatchSize}: add", Target.None, keyed => keyed.InBatches(add: true));
            }
        }

        public void Dispose() => _ours.World.Dispose();

        private Race Get() => new(_entities.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < _entities.Length; i++)
                sum += _theirs.Get(_entities[i], _ids[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < _entities.Length; i++)
                sum += _ours.Get(_entityKeys[i], _keys[i]);
            return sum;
        });

        private Race Add() => new(_entities.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < _entities.Length; i++)
                sum += _theirs.Add(_entities[i], _ids[i], 1);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < _entities.Length; i++)
                sum += _ours.Add(_entityKeys[i], _keys[i], 1);
            return sum;
        });

        private Race InBatches(bool add) => new(_entities.Length, (add ? Add() : Get()).Baseline, () =>
        {
            var sum = 0L;
            for (var at = 0; at < _entities.Length; at += BatchSize)
            {
                if (add)
                    _ours.AddMany(_entityKeys.AsSpan(at, BatchSize), _keys.AsSpan(at, BatchSize), _ones, _results);
                else
                    _ours.GetMany(_entityKeys.AsSpan(at, BatchSize), _keys.AsSpan(at, BatchSize), _results);
                foreach (var result in _results)
                    sum += result;
            }
            return sum;
        });

        /// <summary>One dictionary, with the definitions in an array, clamps and an event.</summary>
        private sealed class NumberedLedger
        {
            private readonly Dictionary<int, long> _values = new();

            private readonly (long Initial, long Min, long Max)[] _definitions =
                Enumerable.Repeat((0L, -Workload.Bound, Workload.Bound), Workload.IdCount).ToArray();

            public event Action<int, int, long, long>? Changed;

            public long Get(int entity, int id) =>
                _values.TryGetValue(entity * Workload.IdCount + id, out var value) ? value : _definitions[id].Initial;

            public long Add(int entity, int id, long delta)
            {
                var before = Get(entity, id);
                var after = Math.Clamp(before + delta, _definitions[id].Min, _definitions[id].Max);
                if (after != before)
                {
                    _values[entity * Workload.IdCount + id] = after;
                    Changed?.Invoke(entity, id, before, after);
                }
                return after;
            }
        }
    }
}
