using System;

namespace Tally.Benchmarks
{
    internal sealed class SnapshotRows : IDisposable
    {
        private const int Values = 100_000;

        // Between a capture and its rollback, so that neither side can skip its work.
        private const int Writes = 100;

        private readonly BaselineLedger _theirs;
        private readonly World _ours;
        private readonly WorldSnapshot _snapshot;
        private readonly Func<int, long, long> _theirAdd;
        private readonly Func<int, long, long> _ourAdd;

        private SnapshotRows()
        {
            var workload = new Workload(Values / Workload.IdCount, Writes, shortNames: true);
            (_theirs, _ours) = (workload.NewBaseline(), workload.NewWorld());
            _snapshot = _ours.Snapshot();
            var names = workload.VisitedEntities(name => name);
            var hashed = workload.VisitedIds(id => new BaselineId(id));
            var ids = workload.VisitedIds(id => new QuantityId(id));
            _theirAdd = (i, delta) => _theirs.Add(names[i], hashed[i], delta);
            _ourAdd = (i, delta) => _ours.Ledger.Add(names[i], ids[i], delta);
        }

        public static void Run()
        {
            using var rows = new Rows<SnapshotRows>($"{Values} values", () => new SnapshotRows());
            rows.Measure("capture and rollback", Target.Speed(20), state => state.RoundTrips());
            // Tally remembers the hash of what has not changed, so the figure depends on how much has.
            rows.Measure($"state hash after {Writes} writes", Target.None, state => state.HashesAfterWrites());
            rows.Measure("state hash after a load", Target.None, state => state.HashesAfterLoad());
        }

        public void Dispose()
        {
            _snapshot.Dispose();
            _ours.Dispose();
        }

        private Race RoundTrips()
        {
            var copy = new BaselineLedger();
            Action theirCapture = () => copy.CopyFrom(_theirs), theirRollback = () => _theirs.CopyFrom(copy);
            Action ourCapture = () => _ours.Capture(_snapshot), ourRollback = () => _ours.Rollback(_snapshot);
            return new Race(1,
                () => RoundTrip(theirCapture, _theirAdd, theirRollback),
                () => RoundTrip(ourCapture, _ourAdd, ourRollback));
        }

        private Race HashesAfterWrites() => Hashes(() =>
        {
            for (var i = 0; i < Writes; i++)
                _ = _theirAdd(i, 1) + _ourAdd(i, 1);
        });

        private Race HashesAfterLoad()
        {
            var save = _ours.SaveToBytes();
            return Hashes(() => _ours.Load(save));
        }

        private Race Hashes(Action prepare) =>
            new(1, HasChanged(_theirs.StateHash), HasChanged(_ours.StateHash), prepare);

        private static long RoundTrip(Action capture, Func<int, long, long> add, Action rollback)
        {
            capture();
            var sum = 0L;
            for (var i = 0; i < Writes; i++)
                sum += add(i, 1);
            rollback();
            return sum + add(0, 0);
        }

        /// <summary>The two hash functions differ, so the checksum says only whether each saw a change.</summary>
        private static Func<long> HasChanged(Func<long> hash)
        {
            var last = hash();
            return () => last == (last = hash()) ? 0 : 1;
        }
    }
}
