using System;

namespace Tally.Example
{
    /// <summary>A buff that is bought in one transaction, and an income.</summary>
    internal static class Potions
    {
        public static void Run()
        {
            using var world = new World();
            world.Ledger.Register(new QuantityDefinition("gold", initialValue: 20));
            world.Attributes.Register(new AttributeDefinition("speed", defaultValue: 5));

            world.Effects.Register(
                new EffectDefinition("mine", every: 2.5) { Adds = { EffectAdd.Quantity("gold", 5) } });
            world.Effects.Apply("player", "mine");

            world.Attributes.SetCombiner(ModifierCombiners.FlatThenPercent);
            world.Effects.Register(new EffectDefinition("haste", duration: 10, maxStacks: 3)
            {
                Modifiers = { new("speed", 20, ModifierCombiners.Percent) },
            });
            world.Effects.Changed += change => Console.WriteLine($"{change.Id}: {change.NewStacks} ({change.Cause})");

            world.TryApply(new Transaction().Spend("player", "gold", 15).ApplyEffect("player", "haste"));
            Console.WriteLine($"speed: {world.Attributes.GetEffective("player", "speed")}");
            world.Effects.Advance(10);
            Console.WriteLine($"gold: {world.Ledger.Get("player", "gold")}");
        }
    }
}
