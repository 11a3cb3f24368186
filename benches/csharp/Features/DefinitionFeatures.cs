using System;
using System.Linq;
using static Tally.Benchmarks.Feature;

namespace Tally.Benchmarks
{
    /// <summary>Definitions from files and from code, and their fields. The scene's names are the ids.</summary>
    internal static class DefinitionFeatures
    {
        private const int Many = 2_000;

        public static void Run()
        {
            Measure("JSON defined, an id", scene => InNewWorld(scene, Json(scene), Define), Many);
            Measure("spreadsheet defined, an id", scene => InNewWorld(scene, Table(scene), Define), Many);
            Measure("spreadsheet checked, an id", scene => InNewWorld(scene, Table(scene), (world, table) =>
                world.CheckDefinitions("quantities", table + "\nbroken,x,1,1").Count), Many);
            Measure("definition registered in code", scene => InNewWorld(scene, "", (world, _) =>
            {
                scene.Each(id => world.Ledger.Register(new QuantityDefinition(id) { Fields = { ["price"] = 15 } }));
                return world.Ledger.Registered.Count;
            }), Many);
            Measure("small file among many definitions", scene =>
            {
                scene.Each(id => scene.World.Effects.Register(new EffectDefinition(id)));
                return new(_ => Define(scene.World, "id\ngems")) { Calls = 8 };
            }, Many);
            Frequent("field read", scene =>
            {
                var ledger = Defined(scene).Ledger;
                var theirs = scene.ByName(id => new { Price = (long)id.Length });
                return new(visit => ledger.GetLongField(scene[visit], "price"), visit => theirs[scene[visit]].Price);
            });
            Measure("definition read back", scene =>
            {
                var ledger = Defined(scene).Ledger;
                return new(visit => ledger.GetDefinition(scene[visit]).Max) { Calls = 256 };
            }, Many);
            Measure("id choices, an id", scene =>
            {
                var world = Defined(scene);
                return Trial.Whole(scene.Size, () => world.GetIdChoices(StoreKind.Ledger, "camp").Count);
            }, Many);
            Measure("constants generated, an id", scene =>
            {
                var world = Defined(scene);
                return Trial.Whole(scene.Size, () => world.GenerateConstants().Length);
            }, Many);
        }

        private static string Json(Scene scene) => "{\"quantities\": [" + string.Join(",\n", scene.Names.Select(id =>
            $"{{\"id\": \"{id}\", \"max\": 99, \"fields\": {{\"price\": {id.Length}, \"weight\": 0.5}}}}")) + "]}";

        private static string Table(Scene scene) =>
            "id,max,price,weight" + string.Concat(scene.Names.Select(id => $"\n{id},99,{id.Length},0.5"));

        private static long Define(World world, string file)
        {
            world.Define("quantities", file);
            return file.Length;
        }

        private static World Defined(Scene scene)
        {
            Define(scene.World, Table(scene));
            return scene.World;
        }

        private static Trial InNewWorld(Scene scene, string file, Func<World, string, long> use) =>
            Trial.Whole(scene.Size, () =>
            {
                using var world = new World();
                return use(world, file);
            });
    }
}
