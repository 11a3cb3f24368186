using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;
using static Tally.Benchmarks.Feature;

namespace Tally.Benchmarks
{
    /// <summary>Containers in a play session of the stand-in, whose own searches add time and bytes.</summary>
    internal static class UnityFeatures
    {
        private const int Many = 1_000;

        public static void Run()
        {
            Play("container's add to health", (scene, containers) =>
                new(visit => (long)containers[scene[visit]].AddBase("health", visit % 2 == 0 ? -7 : 9)));
            Play("container's read with a parent's effect", (scene, containers) =>
            {
                var squad = Engine.Load(() => Place("squad"));
                squad.ApplyEffect("vigour");
                // Only a few, since the stand-in takes long to give an object a parent.
                var members = containers.Values.Take(8).ToArray();
                Array.ForEach(members, member => member.gameObject.transform.parent = squad.gameObject.transform);
                return new(visit => (long)members[visit % members.Length].GetEffective("maxHealth") - 80);
            });
            Play("pooled container given a new id", (scene, containers) =>
            {
                var spawned = 0;
                return new(visit =>
                {
                    var container = containers[scene[visit]];
                    var former = container.EntityId;
                    container.EntityId = $"Arrow {spawned++}";
                    DefaultWorld.Current.RemoveEntity(former);
                    return (long)container.GetBase("health");
                })
                { Calls = 128 };
            });
            Play("rollback and a read, a container", (_, containers) =>
            {
                var (world, all) = (DefaultWorld.Current, containers.Values.ToArray());
                var snapshot = world.Snapshot();
                return Trial.Whole(all.Length, () =>
                {
                    world.Rollback(snapshot);
                    return all.Sum(container => (long)container.GetBase("health"));
                });
            });
        }

        private static void Play(string name, Func<Scene, Dictionary<string, AttributeContainer>, Trial> setUp) =>
            Measure(name, scene =>
            {
                PlayMode.Enter();
                scene.Ending = PlayMode.Exit;
                AttributeFeatures.Define(DefaultWorld.Current);
                var containers = Engine.Load(() => scene.ByName(Place));
                // A container may share its id for two frames, so the rows start after those.
                for (var frame = 0; frame < 3; frame++)
                    Engine.Frame();
                return setUp(scene, containers);
            }, Many);

        private static AttributeContainer Place(string name)
        {
            var container = new GameObject(name).AddComponent<AttributeContainer>();
            Inspect("entityId", name);
            Inspect("startingValues", new StartingValue[]
            {
                new() { attributeId = "health", value = 60 },
                new() { attributeId = "maxHealth", value = 80 },
            });
            return container;

            void Inspect(string field, object value) => typeof(AttributeContainer)
                .GetField(field, BindingFlags.Instance | BindingFlags.NonPublic).SetValue(container, value);
        }
    }
}
