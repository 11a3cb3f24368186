// A day in a village: the stores, a purchase and a save. It prints expected-output.txt.
using System;
using System.IO;
using Tally;

using var world = new World();
world.Ledger.Register(new QuantityDefinition("gold"));
world.Ledger.Register(new QuantityDefinition("karma", min: -100, max: 100));
world.Ledger.Register(new QuantityDefinition("boots", max: 1));
world.Ledger.Changed += (entity, id, before, after) => Console.WriteLine($"{entity} {id}: {before} -> {after}");

world.Ledger.Add("player", "gold", 80);
world.Ledger.Add("player", "karma", 250); // Clamped to 100.

var purchase = new Transaction().Spend("player", "gold", 50).Grant("player", "boots", 1);
Console.WriteLine($"bought: {world.TryApply(purchase)}");
Console.WriteLine($"bought again: {world.TryApply(purchase)}");
world.Flags.SetBool("met.cobbler", true);

world.Attributes.Register(new AttributeDefinition("speed", defaultValue: 5, min: 0));
world.Attributes.SetCombiner(ModifierCombiners.Additive);
world.Effects.Register(new EffectDefinition("boots") { Modifiers = { new("speed", 2) } });
world.Effects.Apply("player", "boots");
Console.WriteLine($"speed: {world.Attributes.GetEffective("player", "speed")}");

world.Consumption.Register("bread");
world.Consumption.Add("bread", 3);
world.Consumption.Update();
Console.WriteLine($"bread per day: {world.Consumption.Get("bread")}");

var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
var path = Path.Combine(folder.FullName, "slot1.json");
world.SaveToFile(path);
world.Reset();
world.LoadFromFile(path);
Console.WriteLine($"loaded gold: {world.Ledger.Get("player", "gold")}, met: {world.Flags.GetBool("met.cobbler")}");
await Tally.Example.SaveSystem.Run(folder.FullName);
folder.Delete(recursive: true);
Tally.Example.Migration.Run();
Tally.Example.Potions.Run();
Tally.Example.Health.Run();
Tally.Example.Supplies.Run();
Tally.Example.Shop.Run();
Tally.Example.Coop.Run();
Tally.Example.Reputation.Run();
Tally.Example.Dialogue.Run();
Tally.Example.Rollback.Run();

var (player, gold) = (world.GetEntityKey("player"), world.Ledger.GetKey("gold"));
world.Ledger.Add(player, gold, 1);
world.Ledger.AddMany(new[] { player, player }, new[] { gold, gold }, new long[] { 2, 3 });
