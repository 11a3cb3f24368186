using System.Linq;
using System.Threading.Tasks;
using static Tally.Benchmarks.Feature;
using static Tally.Benchmarks.Scene;

namespace Tally.Benchmarks
{
    /// <summary>Sections, the save registry, slots and background saves.</summary>
    internal static class SaveFeatures
    {
        private static readonly string[] Texts = { new('a', 200), new('b', 200) };

        public static void Run()
        {
            Sections();
            Measure("slot saved and loaded, a value", scene =>
            {
                var (world, slots) = (scene.Filled(), new SaveSlots(scene.Folder));
                return Trial.Whole(scene.Size * Goods.Length, () =>
                {
                    slots.Save(world, "Ada's game");
                    return slots.Load(world, "Ada's game").Loaded;
                });
            });
            Measure("background save, the caller's part", InBackground);
            Measure("slots listed, a slot", scene =>
            {
                var slots = new SaveSlots(scene.Folder);
                scene.Each(name => slots.Save(scene.World, name, new(name) { Thumbnail = new byte[4096] }));
                return Trial.Whole(scene.Size, () => slots.List().Count);
            }, large: 150);
            Measure("kept aside by a load and taken, a value", scene =>
            {
                var save = scene.Filled().SaveCompact();
                return Trial.Whole(scene.Size * Goods.Length, () =>
                {
                    using var later = new World();
                    later.Load(save);
                    return later.TakeKeptAside().Count;
                });
            });
        }

        private static void Sections()
        {
            Measure("section of 200 characters set and read", scene =>
            {
                var sections = scene.World.Sections;
                scene.Each(name => sections.Set(name, Texts[0]));
                return new(visit =>
                {
                    sections.Set(scene[visit], Texts[visit % 2]);
                    return sections.Get(scene[visit]).Text!.Length;
                });
            }, large: 2_000);
            Measure("Has of a section of that many kB", scene =>
            {
                scene.World.Sections.Set("map.fog", new byte[scene.Size * 1000]);
                return new(_ => scene.World.Sections.Has("map.fog") ? 1 : 0) { Calls = 16 };
            }, large: 2_000);
            Measure("capture and rollback, an owner", scene =>
            {
                var (world, restored) = (scene.World, 0);
                scene.Each(name => world.Sections.Own(name, () => Texts[0], _ => restored++));
                var snapshot = world.Snapshot();
                return Trial.Whole(scene.Size, () =>
                {
                    world.Capture(snapshot);
                    world.Rollback(snapshot);
                    return restored;
                });
            }, large: 2_000);
            Measure("registry joined and left", scene =>
            {
                var (registry, section) = (Registry(scene), new Chest("visitor"));
                return new(_ =>
                {
                    registry.Register(section);
                    return registry.Unregister(section.PackageId) ? 1 : 0;
                })
                { Calls = 32 };
            }, large: 2_000);
            Measure("registry captured and restored, a section", scene =>
            {
                var registry = Registry(scene);
                return Trial.Whole(scene.Size, () => registry.RestoreAll(registry.CaptureAll()) ? 1 : 0);
            }, large: 2_000);
        }

        private static SaveOwnershipRegistry Registry(Scene scene)
        {
            var registry = new SaveOwnershipRegistry(scene.World);
            scene.Names.Select(name => new Chest(name)).ToList().ForEach(registry.Register);
            return registry;
        }

        private static Trial InBackground(Scene scene)
        {
            var (world, slots, saving) = (scene.Filled(), new SaveSlots(scene.Folder), Task.CompletedTask);
            return new(visit =>
            {
                saving = slots.AutosaveAsync(world);
                return world.Ledger.Add(scene[visit], Goods[0], 1);
            })
            { Calls = 1, Tidy = () => saving.Wait() };
        }

        private sealed class Chest : ISaveSection
        {
            private string _state = Texts[0];

            public Chest(string id) => PackageId = id;

            public string PackageId { get; }

            public string CaptureState() => _state;

            public bool RestoreState(string payloadJson) => (_state = payloadJson) != "";

            public void ResetState() => _state = Texts[0];
        }
    }
}
