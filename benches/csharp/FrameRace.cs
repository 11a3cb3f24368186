using System;

namespace Tally.Benchmarks
{
    /// <summary>All three stores in one world, in turns of nine reads and a write.</summary>
    internal sealed class FrameRace : IDisposable
    {
        private const int Calls = 10;
        private const int Writes = 6;

        // For each kind of write, the place in a turn of a read from the same store.
        private static readonly int[] ReadOfWrite = { 0, 1, 2, 3, 4, 6 };

        private readonly LedgerRaces _ledger;
        private readonly FlagRaces _flags;
        private readonly AttributeRaces _attributes;
        private readonly int _turns;

        // For each turn, the visit that it writes to: always one that some turn reads.
        private readonly int[] _written;
        private int _round;

        public FrameRace(int entities)
        {
            var (workload, random) = (Workload.Of(entities), new Random(3));
            _ledger = new LedgerRaces(workload);
            _flags = new FlagRaces(workload, _ledger.Ours.World);
            _attributes = new AttributeRaces(workload, _ledger.Ours.World);
            _turns = workload.Visits / Calls;
            _written = new int[_turns];
            for (var turn = 0; turn < _turns; turn++)
                _written[turn] = random.Next(_turns) * Calls + ReadOfWrite[turn % Writes];
        }

        public void Dispose() => _ledger.Dispose();

        public Race Mix() => new(_turns * Calls, PlayTheirs, PlayOurs, () => _round++);

        private long PlayTheirs()
        {
            var (ledger, flags, attributes) = (_ledger.Theirs, _flags.Theirs, _attributes.Theirs);
            var (names, ids, attributeIds, sum) = (_ledger.Names, _ledger.TheirIds, _attributes.Ids, 0L);
            for (var turn = 0; turn < _turns; turn++)
            {
                var i = turn * Calls;
                for (var read = i; read < i + 4; read++)
                    sum += ledger.Get(names[read], ids[read]);
                sum += flags.GetInt(names[i + 4]) + flags.GetString(_flags.TextNames[i + 5]).Length;
                for (var read = i + 6; read < i + 8; read++)
                    sum += (long)attributes.GetBase(names[read], attributeIds[read]);
                sum += (long)attributes.GetEffective(names[i + 8], attributeIds[i + 8]);

                var (at, fresh) = (_written[turn], 1_000_000 + _round + turn);
                switch (turn % Writes)
                {
                    case 0: ledger.Add(names[at], ids[at], 1); break;
                    case 1: ledger.Set(names[at], ids[at], fresh); break;
                    case 2: ledger.TrySpend(names[at], ids[at], 1); break;
                    case 3: ledger.Transfer(names[at], _ledger.Payees[at], ids[at], 1); break;
                    case 4: flags.SetInt(names[at], fresh); break;
                    default: attributes.AddBase(names[at], attributeIds[at], 1); break;
                }
            }
            return sum + _ledger.TheyHeard + _flags.TheyHeard + _attributes.TheyHeard;
        }

        private long PlayOurs()
        {
            var (ledger, flags, attributes) = (_ledger.Ours, _flags.Ours, _attributes.Ours);
            var (names, ids, attributeIds, sum) = (_ledger.Names, _ledger.OurIds, _attributes.Ids, 0L);
            for (var turn = 0; turn < _turns; turn++)
            {
                var i = turn * Calls;
                for (var read = i; read < i + 4; read++)
                    sum += ledger.Get(names[read], ids[read]);
                sum += flags.GetInt(names[i + 4]) + flags.GetString(_flags.TextNames[i + 5]).Length;
                for (var read = i + 6; read < i + 8; read++)
                    sum += (long)attributes.GetBase(names[read], attributeIds[read]);
                sum += (long)attributes.GetEffective(names[i + 8], attributeIds[i + 8]);

                var (at, fresh) = (_written[turn], 1_000_000 + _round + turn);
                switch (turn % Writes)
                {
                    case 0: ledger.Add(names[at], ids[at], 1); break;
                    case 1: ledger.Set(names[at], ids[at], fresh); break;
                    case 2: ledger.TrySpend(names[at], ids[at], 1); break;
                    case 3: ledger.Transfer(names[at], _ledger.Payees[at], ids[at], 1); break;
                    case 4: flags.SetInt(names[at], fresh); break;
                    default: attributes.AddBase(names[at], attributeIds[at], 1); break;
                }
            }
            return sum + _ledger.WeHeard + _flags.WeHeard + _attributes.WeHeard;
        }
    }
}
