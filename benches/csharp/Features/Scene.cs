using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Tally.Benchmarks
{
    /// <summary>
    /// A new world for one trial, with names as engines make them: clones that differ only in the middle, GUIDs and
    /// scene paths.
    /// </summary>
    internal sealed class Scene : IDisposable
    {
        public const int Visits = 1 << 11;
        public const int RoundsInCycle = 16;
        public const long Start = 1_000_000_000;

        public static readonly QuantityId[] Goods = { "gold", "item.potion.small", "item.potion.large", "Ruf.Gilde" };

        private readonly string[] _visited;
        private int _round;

        public Scene(int size)
        {
            var (random, guid) = (new Random(size), new byte[16]);
            Names = Enumerable.Range(0, size).Select(index =>
            {
                random.NextBytes(guid);
                return (index % 3) switch
                {
                    0 => $"Goblin {index} (Clone) of the northern camp",
                    1 => $"{new Guid(guid)}",
                    _ => $"Level{index % 7}/Actors/Npc{index}",
                };
            }).ToArray();
            _visited = Enumerable.Range(0, Visits * RoundsInCycle).Select(_ => Names[random.Next(size)]).ToArray();
            Array.ForEach(Goods, id => World.Ledger.Register(new QuantityDefinition(id)));
        }

        public World World { get; } = new();

        public string[] Names { get; }

        public int Size => Names.Length;

        /// <summary>It is deleted with the scene.</summary>
        public string Folder { get; } = Path.Combine(Path.GetTempPath(), $"tally-bench-{Guid.NewGuid()}");

        /// <summary>Runs when the scene is disposed.</summary>
        public Action? Ending { get; set; }

        /// <summary>The name that a visit is to. Rounds differ, or a large scene would fit in the cache.</summary>
        public string this[int visit] => _visited[_round + visit];

        public void NextRound() => _round = (_round + Visits) % _visited.Length;

        /// <summary>Gives every name each of the goods.</summary>
        public World Filled()
        {
            foreach (var name in Names)
                Array.ForEach(Goods, id => World.Ledger.Set(name, id, Start));
            return World;
        }

        /// <summary>The same in a ledger of the game's own.</summary>
        public (BaselineLedger Ledger, BaselineId[] Goods) FilledBaseline()
        {
            var (ledger, goods) = (new BaselineLedger(), Array.ConvertAll(Goods, id => new BaselineId(id)));
            Array.ForEach(goods, id => ledger.Register(id, 0, long.MinValue, long.MaxValue));
            foreach (var name in Names)
                Array.ForEach(goods, id => ledger.Set(name, id, Start));
            return (ledger, goods);
        }

        public Dictionary<string, T> ByName<T>(Func<string, T> value) => Names.ToDictionary(name => name, value);

        public void Each(Action<string> step) => Array.ForEach(Names, step);

        public void Dispose()
        {
            Ending?.Invoke();
            World.Dispose();
            if (Directory.Exists(Folder))
                Directory.Delete(Folder, recursive: true);
        }
    }
}
