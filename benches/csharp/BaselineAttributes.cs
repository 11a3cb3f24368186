using System;
using System.Collections.Generic;

namespace Tally.Benchmarks
{
    /// <summary>Attributes by id. Only an id that is not spelt as it was registered pays for folding.</summary>
    internal sealed class BaselineDefinitions
    {
        private readonly Dictionary<string, Definition> _byId = new();

        public BaselineDefinitions(string[] ids) => Array.ForEach(ids, id => _byId[id] = new Definition(Count));

        public int Count => _byId.Count;

        public Definition this[string id] =>
            _byId.TryGetValue(id, out var definition) ? definition : _byId[id.Trim().ToLowerInvariant()];

        public sealed class Definition
        {
            public readonly int Index;
            public readonly float Min;
            public readonly float Max;

            public Definition(int index) => (Index, Min, Max) = (index, 0, AttributeRaces.Bound);
        }
    }

    /// <summary>
    /// An array of bases for each entity, with bounds, an event and isolated providers. It has no parents, finds no
    /// cycles and is for one thread.
    /// </summary>
    internal sealed class BaselineAttributes
    {
        private readonly BaselineDefinitions _definitions;
        private readonly Dictionary<string, Entity> _entities = new();
        private readonly List<AttributeModifier> _modifiers = new();
        private readonly IModifierCombiner _combiner;

        public BaselineAttributes(BaselineDefinitions definitions, IModifierCombiner combiner) =>
            (_definitions, _combiner) = (definitions, combiner);

        public event Action<string, string, float, float>? Changed;

        public void AddProvider(string entityId, IModifierProvider provider) => Find(entityId).Providers.Add(provider);

        public float GetBase(string entityId, string id) =>
            _entities.TryGetValue(entityId, out var entity) ? entity.Bases[_definitions[id].Index] : 0;

        public float AddBase(string entityId, string id, float delta)
        {
            var definition = _definitions[id];
            ref var slot = ref Find(entityId).Bases[definition.Index];
            var before = slot;
            var after = slot = Math.Clamp(before + delta, definition.Min, definition.Max);
            if (after != before)
                Changed?.Invoke(entityId, id, before, after);
            return after;
        }

        public float GetEffective(string entityId, string id)
        {
            var (definition, entity) = (_definitions[id], Find(entityId));
            var value = entity.Bases[definition.Index];
            _modifiers.Clear();
            foreach (var provider in entity.Providers)
            {
                var kept = _modifiers.Count;
                try
                {
                    provider.CollectModifiers(entityId, id, _modifiers);
                }
                catch (Exception exception)
                {
                    Console.Error.WriteLine(exception);
                    _modifiers.RemoveRange(kept, _modifiers.Count - kept);
                }
            }
            if (_modifiers.Count > 0)
                value = _combiner.Combine(entityId, id, value, _modifiers);
            return Math.Clamp(value, definition.Min, definition.Max);
        }

        private Entity Find(string entityId) => _entities.TryGetValue(entityId, out var entity)
            ? entity
            : _entities[entityId] = new Entity(_definitions.Count);

        private sealed class Entity
        {
            public readonly float[] Bases;
            public readonly List<IModifierProvider> Providers = new();

            public Entity(int attributes) => Bases = new float[attributes];
        }
    }
}
