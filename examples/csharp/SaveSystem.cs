using System;
using System.IO;
using System.Threading.Tasks;

namespace Tally.Example
{
    /// <summary>Tally as the whole save system: the game's own data, slots and a new game plus.</summary>
    internal static class SaveSystem
    {
        public static async Task Run(string folder)
        {
            using var world = new World();
            world.Ledger.Register(new QuantityDefinition("gold"));
            world.Ledger.Add("player", "gold", 30);
            world.Flags.SetInt("meta.endings", 1);

            var room = "cellar";
            world.Sections.Set("map.fog", new byte[] { 0, 255, 16 });
            world.Sections.Own("room", capture: () => room, restore: payload => room = payload.Text ?? "gate");

            var slots = new SaveSlots(Path.Combine(folder, "saves"));
            slots.Save(world, "Ada's game", new SlotHeader("The mill") { Fields = { ["chapter"] = 2 } });
            await slots.AutosaveAsync(world);
            foreach (var slot in slots.List())
                Console.WriteLine($"a slot is {slot.Condition}");

            world.ResetKeeping("meta");
            Console.WriteLine($"new game plus: {room}, endings: {world.Flags.GetInt("meta.endings")}");

            var (name, _) = slots.LoadLatest(world);
            Console.WriteLine($"continued from {name}");

            await slots.LoadAsync(world, "Ada's game");
            Console.WriteLine($"loaded: {room}, {world.Sections.Get("map.fog")} of fog");
        }
    }
}
