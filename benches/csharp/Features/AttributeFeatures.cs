using System;
using System.Collections.Generic;
using static Tally.Benchmarks.Feature;

namespace Tally.Benchmarks
{
    /// <summary>Health under a max health that gear raises, parents, explanations, and effects one at a time.</summary>
    internal static class AttributeFeatures
    {
        private const string Health = "health";
        private const string MaxHealth = "maxHealth";

        private static readonly Gear Ring = new();

        public static void Run()
        {
            Frequent("add to health under max health", scene =>
            {
                var (ours, theirs) = Geared(scene);
                return new(visit => (long)ours.AddBase(scene[visit], Health, Hit(visit)), visit =>
                {
                    var room = theirs.GetEffective(scene[visit], MaxHealth) - theirs.GetBase(scene[visit], Health);
                    return (long)theirs.AddBase(scene[visit], Health, Math.Min(Hit(visit), room));
                });
            });
            Frequent("effective health under max health", scene =>
            {
                var (ours, theirs) = Geared(scene);
                return new(visit => (long)ours.GetEffective(scene[visit], Health), visit => (long)Math.Min(
                    theirs.GetEffective(scene[visit], Health), theirs.GetEffective(scene[visit], MaxHealth)));
            });
            Frequent("effective read through 2 parents", Inherit);
            Measure("parent changed, and a read", Reparent);
            Measure("gear put on, read, taken off and settled", Equip);
            Measure("attribute explained", scene =>
            {
                var store = Geared(scene).Ours;
                return new(visit => store.Explain(scene[visit], MaxHealth).Modifiers.Count);
            });
            Effects();
        }

        /// <summary>Every entity has 50 health of 100, and a ring that adds 20 to that bound.</summary>
        public static (AttributeStore Ours, BaselineAttributes Theirs) Geared(Scene scene)
        {
            var ours = Define(scene.World);
            var theirs = new BaselineAttributes(new(new[] { Health, MaxHealth }), ModifierCombiners.Additive);
            scene.Each(name =>
            {
                ours.SetBase(name, MaxHealth, theirs.AddBase(name, MaxHealth, 100));
                ours.SetBase(name, Health, theirs.AddBase(name, Health, 50));
                ours.AddProvider(name, Ring);
                theirs.AddProvider(name, Ring);
            });
            return (ours, theirs);
        }

        public static AttributeStore Define(World world)
        {
            world.Attributes.Register(new AttributeDefinition(MaxHealth, 100));
            world.Attributes.Register(new AttributeDefinition(Health, 50, 0, AttributeBound.Of(MaxHealth)));
            world.Attributes.SetCombiner(ModifierCombiners.Additive);
            world.Effects.Register(new EffectDefinition("vigour", 1e9) { Modifiers = { new(MaxHealth, 5) } });
            return world.Attributes;
        }

        private static float Hit(int visit) => visit % 2 == 0 ? -7 : 9;

        /// <summary>The baseline has every ancestor's provider in the entity's own list.</summary>
        private static Trial Inherit(Scene scene)
        {
            var (ours, theirs) = Geared(scene);
            ours.AddProvider("army", Ring);
            for (var i = 0; i < scene.Size; i++)
            {
                var squad = $"squad {i / 10}";
                if (i % 10 == 0)
                {
                    ours.AddProvider(squad, Ring);
                    ours.SetParent(squad, "army");
                }
                ours.SetParent(scene.Names[i], squad);
                theirs.AddProvider(scene.Names[i], Ring);
                theirs.AddProvider(scene.Names[i], Ring);
            }
            return new(
                visit => (long)ours.GetEffective(scene[visit], MaxHealth),
                visit => (long)theirs.GetEffective(scene[visit], MaxHealth));
        }

        private static Trial Reparent(Scene scene)
        {
            var store = Geared(scene).Ours;
            store.AddProvider("red", Ring);
            return new(visit =>
            {
                store.SetParent(scene[visit], visit % 2 == 0 ? "red" : "blue");
                return (long)store.GetEffective(scene[visit], MaxHealth);
            });
        }

        private static Trial Equip(Scene scene)
        {
            var store = Geared(scene).Ours;
            return new(visit =>
            {
                float raised;
                using (store.AddProvider(scene[visit], Ring))
                    raised = store.GetEffective(scene[visit], MaxHealth);
                store.Settle(scene[visit]);
                return (long)raised;
            });
        }

        private static void Effects()
        {
            Frequent("effect's stacks and time left", scene =>
            {
                var effects = Affected(scene);
                return new(visit =>
                    effects.Stacks(scene[visit], "vigour") + (long)effects.Remaining(scene[visit], "vigour"));
            });
            Frequent("effect removed and applied", scene =>
            {
                var effects = Affected(scene);
                return new(visit => effects.Remove(scene[visit], "vigour") ? effects.Apply(scene[visit], "vigour") : 0);
            });
            Frequent("effect applied and removed by source", scene =>
            {
                var effects = Affected(scene);
                effects.Register(new EffectDefinition("aura"));
                return new(visit => effects.Apply(scene[visit], "aura", "totem") + effects.RemoveBySource("totem"))
                {
                    Calls = 128,
                };
            });
            Measure("list of one entity's effects", scene =>
            {
                var effects = Affected(scene);
                return new(visit => effects.GetActive(scene[visit]).Count);
            });
            Frequent("tick of health under max health, an entity", scene =>
            {
                var store = Geared(scene).Ours;
                var effects = scene.World.Effects;
                effects.Register(new("regeneration", every: 1) { Adds = { EffectAdd.Attribute(Health, 0.001) } });
                scene.Each(name => effects.Apply(name, "regeneration"));
                return Trial.Whole(scene.Size, () =>
                {
                    effects.Advance(1);
                    return store.GetBase(scene[0], Health) > 50 ? 1 : 0;
                });
            });
        }

        private static EffectStore Affected(Scene scene)
        {
            Define(scene.World);
            scene.Each(name => scene.World.Effects.Apply(name, "vigour"));
            return scene.World.Effects;
        }

        private sealed class Gear : IModifierProvider
        {
            public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers)
            {
                if (attributeId == MaxHealth)
                    modifiers.Add(new(20, source: "ring"));
            }
        }
    }
}
