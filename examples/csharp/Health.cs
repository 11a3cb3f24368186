using System;

namespace Tally.Example
{
    /// <summary>Health under a maximum that armour raises.</summary>
    internal static class Health
    {
        public static void Run()
        {
            using var world = new World();
            world.Attributes.SetCombiner(ModifierCombiners.Additive);
            world.Attributes.Register(new AttributeDefinition("maxHealth", 100));
            world.Attributes.Register(new AttributeDefinition("health", 100, 0, AttributeBound.Of("maxHealth")));
            world.Effects.Register(new EffectDefinition("mail") { Modifiers = { new("maxHealth", 50) } });

            world.Effects.Apply("player", "mail");
            world.Attributes.AddBase("player", "health", 500); // Heals to 150.
            world.Attributes.AddBase("player", "health", -20);
            Console.WriteLine($"health: {world.Attributes.GetEffective("player", "health")}");

            world.Effects.Register(new EffectDefinition("plate") { Modifiers = { new("maxHealth", 80) } });
            world.Apply(new Transaction().RemoveEffect("player", "mail").ApplyEffect("player", "plate"));
            Console.WriteLine($"in plate: {world.Attributes.GetBase("player", "health")}");
            world.Effects.Remove("player", "plate");
            Console.WriteLine($"without armour: {world.Attributes.GetBase("player", "health")}");
        }
    }
}
