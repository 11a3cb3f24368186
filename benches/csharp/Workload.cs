using System;
using System.Linq;

namespace Tally.Benchmarks
{
    /// <summary>Entities by 16 ids, and one random order of visiting their slots that both sides follow.</summary>
    internal sealed class Workload
    {
        public const int IdCount = 16;
        public const long Bound = 1_000_000_000;

        private const string Ascii = "village.north_gate.guard.captain.of.the.watch";

        private static readonly string[] BeyondAscii =
        {
            "é.forêt.château.gardien.de.la.rivière.gelée",
            "деревня.северные.ворота.капитан.стражи.замка",
            "村の北門を守る衛兵隊長と水車小屋の粉ひき職人と旅の商人と森の狩人と城の鍛冶屋と宿の主人",
        };

        /// <summary>
        /// Names have 5 to 40 characters, and a tenth go beyond ASCII. Short names are ASCII, and in sorted order.
        /// </summary>
        public Workload(int entities, int visits, bool shortNames = false)
        {
            var random = new Random(1);
            Entities = Enumerable.Range(0, entities)
                .Select(index => shortNames ? $"npc.{index:D6}" : Name(index, random)).ToArray();
            Ids = Enumerable.Range(0, IdCount)
                .Select(index => shortNames ? $"stat.{index:D2}" : Name(index, random)).ToArray();
            EntityOrder = Enumerable.Range(0, visits).Select(_ => random.Next(entities)).ToArray();
            IdOrder = Enumerable.Range(0, visits).Select(_ => random.Next(IdCount)).ToArray();
        }

        public string[] Entities { get; }

        public string[] Ids { get; }

        public int[] EntityOrder { get; }

        public int[] IdOrder { get; }

        public int Visits => EntityOrder.Length;

        /// <summary>A large world gets more visits, or their slots would fit in the processor's cache.</summary>
        public static Workload Of(int entities) => new(entities, entities > 10_000 ? 1 << 17 : 1 << 15);

        /// <summary>High enough that no spend or transfer is declined.</summary>
        public static long StartOf(int entity, int id) => 1_000_000 + (entity * 31 + id * 7919) % 100_000;

        /// <summary>The entity of each visit, in the form that one side takes it.</summary>
        public T[] VisitedEntities<T>(Func<string, T> resolve) => Pick(Entities, EntityOrder, resolve);

        public T[] VisitedIds<T>(Func<string, T> resolve) => Pick(Ids, IdOrder, resolve);

        /// <summary>A world whose ledger has every slot touched.</summary>
        public World NewWorld()
        {
            var world = new World();
            foreach (var id in Ids)
                world.Ledger.Register(new QuantityDefinition(id, 0, -Bound, Bound));
            Fill(id => new QuantityId(id), world.Ledger.Add);
            return world;
        }

        public BaselineLedger NewBaseline()
        {
            var ledger = new BaselineLedger();
            foreach (var id in Ids)
                ledger.Register(new BaselineId(id), 0, -Bound, Bound);
            Fill(id => new BaselineId(id), ledger.Add);
            return ledger;
        }

        private void Fill<T>(Func<string, T> resolve, Func<string, T, long, long> add)
        {
            var ids = Ids.Select(resolve).ToArray();
            for (var entity = 0; entity < Entities.Length; entity++)
            {
                for (var id = 0; id < IdCount; id++)
                    add(Entities[entity], ids[id], StartOf(entity, id));
            }
        }

        /// <summary>Words cut to a random length, then the number. No word has a digit, so names differ.</summary>
        private static string Name(int index, Random random)
        {
            var words = index % 10 == 3 ? BeyondAscii[index / 10 % BeyondAscii.Length] : Ascii;
            var number = $"{index}";
            return words[..Math.Max(1, random.Next(5, 41) - number.Length)] + number;
        }

        private static T[] Pick<T>(string[] names, int[] order, Func<string, T> resolve)
        {
            var resolved = names.Select(resolve).ToArray();
            return order.Select(index => resolved[index]).ToArray();
        }
    }
}
