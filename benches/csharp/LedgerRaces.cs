using System;

namespace Tally.Benchmarks
{
    /// <summary>
    /// Two ledgers with the same values and one handler each. Each side of a race is a loop of its own, because a
    /// delegate call for each visit would cost as much as a fast read.
    /// </summary>
    internal sealed class LedgerRaces : IDisposable
    {
        public readonly IBaselineLedger Theirs;
        public readonly IQuantityLedger Ours;
        public readonly string[] Names;
        public readonly string[] Payees;
        public readonly BaselineId[] TheirIds;
        public readonly QuantityId[] OurIds;
        public long TheyHeard;
        public long WeHeard;

        // Differs from one round to the next, so that every set is a change.
        private int _offset;

        public LedgerRaces(Workload workload)
        {
            (Theirs, Ours) = (workload.NewBaseline(), workload.NewWorld().Ledger);
            var (entities, count) = (workload.Entities, workload.Entities.Length);
            Names = workload.VisitedEntities(name => name);
            Payees = Array.ConvertAll(workload.EntityOrder, at => entities[(at + count / 2) % count]);
            TheirIds = workload.VisitedIds(id => new BaselineId(id));
            OurIds = workload.VisitedIds(id => new QuantityId(id));
            Theirs.Changed += HearTheirs;
            Ours.Changed += HearOurs;
        }

        public void Dispose() => Ours.World.Dispose();

        public LedgerRaces WithNoHandler()
        {
            Theirs.Changed -= HearTheirs;
            Ours.Changed -= HearOurs;
            return this;
        }

        public Race Get() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Get(Names[i], TheirIds[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Get(Names[i], OurIds[i]);
            return sum;
        });

        public Race Add() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Add(Names[i], TheirIds[i], 1);
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Add(Names[i], OurIds[i], 1);
            return sum + WeHeard;
        });

        public Race Set() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Set(Names[i], TheirIds[i], 1_000_000 + _offset + i);
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Set(Names[i], OurIds[i], 1_000_000 + _offset + i);
            return sum + WeHeard;
        }, () => _offset = Names.Length - _offset);

        public Race Spend() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.TrySpend(Names[i], TheirIds[i], 1) ? 1 : throw Declined();
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.TrySpend(Names[i], OurIds[i], 1) ? 1 : throw Declined();
            return sum + WeHeard;
        });

        public Race Transfer() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Transfer(Names[i], Payees[i], TheirIds[i], 1) ? 1 : throw Declined();
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Transfer(Names[i], Payees[i], OurIds[i], 1) ? 1 : throw Declined();
            return sum + WeHeard;
        });

        public Race GetAfterAdd() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Add(Names[i], TheirIds[i], 1) + Theirs.Get(Names[i], TheirIds[i]);
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Add(Names[i], OurIds[i], 1) + Ours.Get(Names[i], OurIds[i]);
            return sum + WeHeard;
        });

        public Race GetByFreshName() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Get(new string(Names[i].AsSpan()), TheirIds[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Get(new string(Names[i].AsSpan()), OurIds[i]);
            return sum;
        });

        public Race AddByFreshName() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.Add(new string(Names[i].AsSpan()), TheirIds[i], 1);
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.Add(new string(Names[i].AsSpan()), OurIds[i], 1);
            return sum + WeHeard;
        });

        private static InvalidOperationException Declined() => new("A payment was declined, which skips its work.");

        private void HearTheirs(string entity, BaselineId id, long before, long after) =>
            TheyHeard += after - before + entity.Length;

        private void HearOurs(string entity, QuantityId id, long before, long after) =>
            WeHeard += after - before + entity.Length;
    }
}
