using System.Collections.Generic;
using System.Linq;

namespace Tally.Benchmarks
{
    /// <summary>Effects against a list of the game's own, and against providers.</summary>
    internal static class EffectRows
    {
        private const int Entities = 1000;
        private const int Kinds = 10;
        private const int FramesPerSecond = 64;
        private const int LongestSeconds = 3 * Kinds;

        public static void Run()
        {
            var name = $"effects applied and run out, each of {Entities * Kinds}";
            if (Row.IsChosen(name))
                RunOut(name);
            foreach (var width in new[] { 1, Workload.IdCount })
            {
                name = $"read with 3 effects on {width} ids, against 3 providers";
                if (Row.IsChosen(name))
                    Read(name, width);
            }
        }

        /// <summary>
        /// Each entity gets ten effects of 3 to 30 seconds by name, and frames pass until none is left.
        /// </summary>
        private static void RunOut(string name)
        {
            var workload = new Workload(Entities, 0);
            var (entities, ids) = (workload.Entities, workload.Ids.Take(Kinds).ToArray());
            using var world = new World();
            var (theirs, ours) = (new BaselineEffects(), world.Effects);
            world.Attributes.Register(new AttributeDefinition("speed"));
            for (var kind = 0; kind < Kinds; kind++)
            {
                theirs.Register(ids[kind], 3 * (kind + 1), 3);
                ours.Register(new(ids[kind], 3 * (kind + 1), maxStacks: 3) { Modifiers = { new("speed", 2) } });
            }
            Row.Measure(name, Target.Everyday(2), new Race(Entities * Kinds, () =>
            {
                var sum = 0L;
                foreach (var entity in entities)
                {
                    foreach (var id in ids)
                        sum += theirs.Apply(entity, id);
                }
                for (var frame = 0; frame < LongestSeconds * FramesPerSecond; frame++)
                {
                    theirs.Advance(1.0 / FramesPerSecond);
                    sum += theirs.Stacks(entities[frame % Entities], ids[frame % Kinds]);
                }
                return sum;
            }, () =>
            {
                var sum = 0L;
                foreach (var entity in entities)
                {
                    foreach (var id in ids)
                        sum += ours.Apply(entity, id);
                }
                for (var frame = 0; frame < LongestSeconds * FramesPerSecond; frame++)
                {
                    ours.Advance(1.0 / FramesPerSecond);
                    sum += ours.Stacks(entities[frame % Entities], ids[frame % Kinds]);
                }
                return sum;
            }));
        }

        /// <summary>Both sides are Tally, with the same combiner, and modifiers for that many attributes.</summary>
        private static void Read(string name, int width)
        {
            var workload = Workload.Of(Entities);
            var entities = workload.VisitedEntities(entity => entity);
            var ids = workload.IdOrder.Select(index => workload.Ids[index % width]).ToArray();
            using World provided = new(), affected = new();
            foreach (var world in new[] { provided, affected })
            {
                AttributeRaces.Register(workload.Ids, world.Attributes);
                world.Attributes.SetCombiner(ModifierCombiners.Additive);
            }
            for (var bonus = 1; bonus <= 3; bonus++)
            {
                var gear = new EffectDefinition($"gear{bonus}");
                foreach (var id in workload.Ids.Take(width))
                    gear.Modifiers.Add(new(id, bonus));
                affected.Effects.Register(gear);
                foreach (var entity in workload.Entities)
                {
                    affected.Effects.Apply(entity, gear.Id);
                    provided.Attributes.AddProvider(entity, new Gear(new(bonus, source: gear.Id)));
                }
            }
            Row.Measure(name, Target.Everyday(1), new Race(entities.Length, () => Sum(provided), () => Sum(affected)));

            long Sum(World world)
            {
                var (sum, store) = (0L, world.Attributes);
                for (var i = 0; i < entities.Length; i++)
                    sum += (long)store.GetEffective(entities[i], ids[i]);
                return sum;
            }
        }

        private sealed class Gear : IModifierProvider
        {
            private readonly AttributeModifier _modifier;

            public Gear(AttributeModifier modifier) => _modifier = modifier;

            public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers) =>
                modifiers.Add(_modifier);
        }
    }
}
