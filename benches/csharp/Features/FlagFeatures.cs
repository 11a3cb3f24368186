using System.Linq;
using static Tally.Benchmarks.Feature;

namespace Tally.Benchmarks
{
    /// <summary>Declared flags, and flags by prefix.</summary>
    internal static class FlagFeatures
    {
        private static readonly string[] Stages = { "begun", "met", "paid", "done" };

        public static void Run()
        {
            Frequent("declared flag's default", scene =>
            {
                var (flags, defaults, set) = (Declared(scene), scene.ByName(_ => 3), new BaselineFlags());
                return new(
                    visit => flags.GetInt(scene[visit]), visit => set.GetInt(scene[visit], defaults[scene[visit]]));
            });
            Frequent("declared flag set and Has", scene =>
            {
                var (flags, defaults, set) = (Declared(scene), scene.ByName(_ => 3), new BaselineFlags());
                flags.SetDeclaredOnly(true);
                return new(visit =>
                {
                    flags.SetInt(scene[visit], visit);
                    return flags.Has(scene[visit]) ? 1 : 0;
                }, visit =>
                {
                    if (defaults.ContainsKey(scene[visit]))
                        set.SetInt(scene[visit], visit);
                    return set.GetInt(scene[visit], -1) >= 0 ? 1 : 0;
                });
            });
            Measure("4 flags under a prefix", scene => Quests(scene, addsOne: false));
            Measure("flags under a prefix after a new one", scene => Quests(scene, addsOne: true));
            Measure("list of flags, an item", scene =>
            {
                var (flags, theirs) = (scene.World.Flags, scene.ByName(_ => 1));
                scene.Each(name => flags.SetInt(name, 1));
                return Trial.Whole(scene.Size, () => flags.GetAll().Count,
                    () => theirs.OrderBy(flag => flag.Key, System.StringComparer.Ordinal).ToList().Count);
            });
        }

        private static WorldFlagStore Declared(Scene scene)
        {
            scene.Each(name => scene.World.Flags.Declare(new FlagDefinition(name, 3)));
            return scene.World.Flags;
        }

        private static Trial Quests(Scene scene, bool addsOne)
        {
            var flags = scene.World.Flags;
            scene.Each(name => System.Array.ForEach(Stages, stage => flags.SetBool($"{name}.{stage}", true)));
            return new(visit =>
            {
                if (addsOne)
                    flags.Set("weather.storm", visit % 2 == 0 ? true : default(FlagValue));
                return flags.GetUnder(scene[visit]).Count;
            })
            { Calls = 16 };
        }
    }
}
