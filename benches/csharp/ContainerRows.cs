using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;

namespace Tally.Benchmarks
{
    /// <summary>
    /// Effective reads in a play session of the stand-in for Unity. Both sides ask the same components, so both pay
    /// for the stand-in's searches, which say nothing of the engine's.
    /// </summary>
    internal sealed class ContainerRows : IDisposable
    {
        private const int Visits = 1 << 12;

        private readonly BaselineContainer[] _theirs;
        private readonly AttributeContainer[] _ours;
        private readonly string[] _ids;

        private ContainerRows(int entities)
        {
            var workload = new Workload(entities, Visits);
            var definitions = new BaselineDefinitions(workload.Ids);
            PlayMode.Enter();
            AttributeRaces.Register(workload.Ids, DefaultWorld.Current.Attributes);
            var ours = Engine.Load(() => workload.Entities.ToDictionary(name => name, Place));
            _ours = workload.VisitedEntities(name => ours[name]);
            _theirs = workload.VisitedEntities(name =>
            {
                var theirs = new BaselineContainer(ours[name].gameObject, definitions);
                foreach (var id in workload.Ids)
                    ours[name].SetBase(id, theirs.SetBase(id, name.Length + id.Length));
                return theirs;
            });
            _ids = workload.VisitedIds(id => id);
        }

        public static void Run()
        {
            foreach (var entities in EverydayRows.Sizes)
            {
                using var rows = new Rows<ContainerRows>($"{entities} entities", () => new ContainerRows(entities));
                rows.Measure("effective read through a container", Target.Everyday(1), scene => scene.GetEffective());
            }
        }

        public void Dispose() => PlayMode.Exit();

        private static AttributeContainer Place(string name)
        {
            var owner = new GameObject(name);
            for (var bonus = 1; bonus <= 3; bonus++)
                owner.AddComponent<Gear>().Modifier = new AttributeModifier(bonus, source: "gear");
            owner.AddComponent<Sum>();
            var container = owner.AddComponent<AttributeContainer>();
            container.EntityId = name;
            return container;
        }

        private Race GetEffective() => new(Visits, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Visits; i++)
                sum += (long)_theirs[i].GetEffective(_ids[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Visits; i++)
                sum += (long)_ours[i].GetEffective(_ids[i]);
            return sum;
        });

        private sealed class Gear : MonoBehaviour, IAttributeModifierProvider
        {
            public AttributeModifier Modifier;

            public void CollectModifiers(GameObject owner, string attributeId, List<AttributeModifier> modifiers) =>
                modifiers.Add(Modifier);
        }

        private sealed class Sum : MonoBehaviour, IAttributeCombiner
        {
            public float Combine(
                GameObject owner, string attributeId, float baseValue, IReadOnlyList<AttributeModifier> modifiers)
            {
                for (var i = 0; i < modifiers.Count; i++)
                    baseValue += modifiers[i].value;
                return baseValue;
            }
        }
    }
}
