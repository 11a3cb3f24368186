using System;
using System.Collections.Generic;

namespace Tally.Benchmarks
{
    /// <summary>
    /// Two attribute stores with one handler each, and three providers for each entity. Tally's has no interface, so
    /// both are called directly.
    /// </summary>
    internal sealed class AttributeRaces : IDisposable
    {
        // Low enough that every whole number up to it is an exact float.
        public const float Bound = 1 << 20;

        public readonly BaselineAttributes Theirs;
        public readonly AttributeStore Ours;
        public readonly string[] Names;
        public readonly string[] Ids;
        public long TheyHeard;
        public long WeHeard;

        public AttributeRaces(Workload workload, World world)
        {
            var combiner = ModifierCombiners.Additive;
            Theirs = new BaselineAttributes(new BaselineDefinitions(workload.Ids), combiner);
            Ours = world.Attributes;
            (Names, Ids) = (workload.VisitedEntities(name => name), workload.VisitedIds(id => id));
            Ours.SetCombiner(combiner);
            Register(workload.Ids, Ours);
            foreach (var entity in workload.Entities)
            {
                foreach (var id in workload.Ids)
                    Ours.SetBase(entity, id, Theirs.AddBase(entity, id, entity.Length + id.Length));
                for (var bonus = 1; bonus <= 3; bonus++)
                {
                    var gear = new Gear(bonus);
                    Theirs.AddProvider(entity, gear);
                    Ours.AddProvider(entity, gear);
                }
            }
            Theirs.Changed += (entity, _, before, after) => TheyHeard += (long)(after - before) + entity.Length;
            Ours.BaseValueChanged += (entity, _, before, after) => WeHeard += (long)(after - before) + entity.Length;
        }

        public static void Register(string[] ids, AttributeStore store) =>
            Array.ForEach(ids, id => store.Register(new AttributeDefinition(id, 0, 0, Bound)));

        public void Dispose() => Ours.World.Dispose();

        public Race GetBase() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)Theirs.GetBase(Names[i], Ids[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)Ours.GetBase(Names[i], Ids[i]);
            return sum;
        });

        public Race AddBase() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)Theirs.AddBase(Names[i], Ids[i], 1);
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)Ours.AddBase(Names[i], Ids[i], 1);
            return sum + WeHeard;
        });

        public Race GetEffective() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)Theirs.GetEffective(Names[i], Ids[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)Ours.GetEffective(Names[i], Ids[i]);
            return sum;
        });

        public Race GetAfterAdd() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)(Theirs.AddBase(Names[i], Ids[i], 1) + Theirs.GetBase(Names[i], Ids[i]));
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += (long)(Ours.AddBase(Names[i], Ids[i], 1) + Ours.GetBase(Names[i], Ids[i]));
            return sum + WeHeard;
        });

        private sealed class Gear : IModifierProvider
        {
            private readonly AttributeModifier _modifier;

            public Gear(float bonus) => _modifier = new AttributeModifier(bonus, source: "gear");

            public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers) =>
                modifiers.Add(_modifier);
        }
    }
}
