using System;
using System.Collections.Generic;

namespace Tally.Benchmarks
{
    /// <summary>
    /// Timed, stacking modifiers as a game would write them: one packed array of timers that each frame scans, with
    /// removal by swapping, and each entity's stacks for reads. It allocates nothing once it has grown.
    /// </summary>
    internal sealed class BaselineEffects
    {
        private readonly Dictionary<string, (int Index, double Duration, int MaxStacks)> _definitions = new();
        private readonly Dictionary<string, Held[]> _entities = new();
        private Timer[] _timers = new Timer[16];
        private int _count;
        private double _now;

        public void Register(string id, double duration, int maxStacks) =>
            _definitions[id] = (_definitions.Count, duration, maxStacks);

        public int Apply(string entityId, string id)
        {
            var (index, duration, maxStacks) = _definitions[id];
            if (!_entities.TryGetValue(entityId, out var entity))
                _entities[entityId] = entity = new Held[_definitions.Count];
            ref var held = ref entity[index];
            if (held.Stacks == 0)
            {
                if (_count == _timers.Length)
                    Array.Resize(ref _timers, _count * 2);
                held.Timer = _count++;
            }
            _timers[held.Timer] = new Timer { End = _now + duration, Entity = entity, Effect = index };
            return held.Stacks = Math.Min(held.Stacks + 1, maxStacks);
        }

        public int Stacks(string entityId, string id) => _entities[entityId][_definitions[id].Index].Stacks;

        public void Advance(double time)
        {
            var (now, timers) = (_now += time, _timers);
            for (var i = _count - 1; i >= 0; i--)
            {
                ref var timer = ref timers[i];
                if (timer.End > now)
                    continue;
                timer.Entity[timer.Effect].Stacks = 0;
                timer = timers[--_count];
                timer.Entity[timer.Effect].Timer = i;
            }
        }

        private struct Held
        {
            public int Stacks;
            public int Timer;
        }

        private struct Timer
        {
            public double End;
            public Held[] Entity;
            public int Effect;
        }
    }
}
