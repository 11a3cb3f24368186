using static Tally.Benchmarks.Target;

namespace Tally.Benchmarks
{
    /// <summary>The calls that games make: by name, through the interfaces, with one handler attached.</summary>
    internal static class EverydayRows
    {
        public static readonly int[] Sizes = { 300, 1_000 };

        public static void Run()
        {
            foreach (var entities in Sizes)
            {
                Ledger(entities);
                Flags(entities);
                Attributes(entities);
                using var frame = new Rows<FrameRace>($"{entities} entities", () => new FrameRace(entities));
                frame.Measure("frame's mix", Everyday(2.5), race => race.Mix());
            }
            LargeLedger(100_000);
            WhereCachesDoNotHelp(1_000);
            OtherSubscriptions(1_000);
        }

        private static void Ledger(int entities)
        {
            using var rows = LedgerRows(entities);
            rows.Measure("ledger get", Everyday(4), races => races.Get());
            rows.Measure("ledger add", Everyday(1.5), races => races.Add());
            rows.Measure("ledger set", Everyday(1.5), races => races.Set());
            rows.Measure("ledger spend", Everyday(1.5), races => races.Spend());
            rows.Measure("ledger transfer", Everyday(1.5), races => races.Transfer());
            rows.Measure("ledger add with no handler", Everyday(2), races => races.WithNoHandler().Add());
        }

        private static void Flags(int count)
        {
            using var rows = FlagRows(count);
            rows.Measure("flag get", Everyday(2), races => races.Get());
            rows.Measure("flag get of a string", Everyday(2), races => races.GetString());
            rows.Measure("flag set", Everyday(1.2), races => races.Set());
            rows.Measure("flag set through the event manager", Everyday(1.2), races => races.WithEventManager().Set());
        }

        private static void Attributes(int entities)
        {
            using var rows = AttributeRows(entities);
            rows.Measure("attribute base", Everyday(4), races => races.GetBase());
            rows.Measure("attribute add to a base", Everyday(1.5), races => races.AddBase());
            rows.Measure("effective read with 3 providers", Everyday(1), races => races.GetEffective());
        }

        private static void LargeLedger(int entities)
        {
            using var rows = LedgerRows(entities);
            rows.Measure("ledger get", Everyday(2), races => races.Get());
            rows.Measure("ledger add", Everyday(2), races => races.Add());
            rows.Measure("ledger add with no handler", Everyday(2), races => races.WithNoHandler().Add());
        }

        /// <summary>These have no target. They show what a cache costs the calls that miss it.</summary>
        private static void WhereCachesDoNotHelp(int entities)
        {
            using var ledger = LedgerRows(entities);
            using var flags = FlagRows(entities);
            using var attributes = AttributeRows(entities);
            ledger.Measure("read after a write: ledger", None, races => races.GetAfterAdd());
            flags.Measure("read after a write: flag", None, races => races.GetAfterSet());
            attributes.Measure("read after a write: base", None, races => races.GetAfterAdd());
            ledger.Measure("fresh name: get", None, races => races.GetByFreshName());
            ledger.Measure("fresh name: add", None, races => races.AddByFreshName());
            flags.Measure("fresh name: flag", None, races => races.GetByFreshName());
        }

        /// <summary>The baseline is Tally with no subscription. A third each filter by id, prefix and entity.</summary>
        private static void OtherSubscriptions(int entities)
        {
            var name = $"add among 10000 other subscriptions, {entities} entities";
            if (!Row.IsChosen(name))
                return;
            using LedgerRaces quiet = new(Workload.Of(entities)), busy = new(Workload.Of(entities));
            var (theirs, mine, heard) = (quiet.WithNoHandler().Add(), busy.WithNoHandler().Add(), 0);
            busy.Ours.Register(new QuantityDefinition("other"));
            for (var i = 0; i < 10_000; i++)
            {
                _ = (i % 3) switch
                {
                    0 => busy.Ours.Subscribe(_ => heard++, "other"),
                    1 => busy.Ours.Subscribe(_ => heard++, prefix: $"other.{i}"),
                    _ => busy.Ours.Subscribe(_ => heard++, entity: $"other.{i}"),
                };
            }
            Row.Measure(name, Speed(1 / 1.2), new Race(mine.Operations, theirs.Ours, () => mine.Ours() + heard));
        }

        private static Rows<LedgerRaces> LedgerRows(int entities) =>
            new($"{entities} entities", () => new LedgerRaces(Workload.Of(entities)));

        private static Rows<FlagRaces> FlagRows(int count) =>
            new($"{count} flags", () => new FlagRaces(Workload.Of(count), new World()));

        private static Rows<AttributeRaces> AttributeRows(int entities) =>
            new($"{entities} entities", () => new AttributeRaces(Workload.Of(entities), new World()));
    }
}
