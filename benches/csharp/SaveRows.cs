using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;

namespace Tally.Benchmarks
{
    /// <summary>
    /// The baseline starts from a ready, sorted list of entries and ends at one. Tally also gathers and sorts them to
    /// save, and checks and stores them to load.
    /// </summary>
    internal static class SaveRows
    {
        private const int Values = 1_000_000;

        public static void Run()
        {
            var (save, load) = ($"save, each of {Values} values", $"load, each of {Values} values");
            var (compactSave, compactLoad) = ($"compact {save}", $"compact {load}");
            // These two names contain the other two, so they stand for all four rows.
            if (!Row.IsChosen(compactSave) && !Row.IsChosen(compactLoad))
                return;
            // Found at run time, so that one assembly serves both runtimes.
            if (Type.GetType("System.Text.Json.JsonSerializer, System.Text.Json") is not { } serializer)
            {
                Row.Print("save and load", "on .NET only: this runtime has no System.Text.Json", missed: false);
                return;
            }
            var serialize = Bind<SaveFile, byte[]>(serializer, "SerializeToUtf8Bytes", value => value);
            var deserialize = Bind<byte[], SaveFile>(
                serializer, "Deserialize", bytes => Expression.Convert(bytes, typeof(ReadOnlySpan<byte>)));

            var workload = new Workload(Values / Workload.IdCount, 0, shortNames: true);
            using var ours = workload.NewWorld();
            var file = new SaveFile();
            file.ledger.entries.AddRange(workload.NewBaseline().Entries.Select(entry =>
                new Entry { entityId = entry.Entity, quantityId = entry.Id, value = entry.Value }));
            var bytes = serialize(file);

            Row.Measure(save, Target.Speed(2),
                new Race(Values, () => Matches(serialize(file)), () => Matches(ours.SaveToBytes())));
            Row.Measure(load, Target.Speed(2),
                new Race(Values, () => deserialize(bytes).ledger.entries.Count, () => ours.Load(bytes).Loaded));
            var compact = ours.SaveCompact();
            Row.Measure(compactSave, Target.Speed(10), new Race(Values,
                () => Matches(serialize(file)), () => ours.SaveCompact().AsSpan().SequenceEqual(compact) ? 1 : 0));
            Row.Measure(compactLoad, Target.Speed(10), new Race(
                Values, () => deserialize(bytes).ledger.entries.Count, () => ours.Load(compact).Loaded, ours.Reset));
            if (Matches(ours.SaveToBytes()) == 0)
                throw new InvalidOperationException("The loaded world differs from the save.");

            long Matches(byte[] written) => written.AsSpan().SequenceEqual(bytes) ? 1 : 0;
        }

        /// <summary>Compiles a call to the serializer's generic method for this argument and options.</summary>
        private static Func<TIn, TOut> Bind<TIn, TOut>(
            Type serializer, string name, Func<Expression, Expression> convert)
        {
            var input = Expression.Parameter(typeof(TIn));
            var options = Expression.Default(serializer.Assembly.GetType("System.Text.Json.JsonSerializerOptions"));
            var call = Expression.Call(serializer, name, new[] { typeof(SaveFile) }, convert(input), options);
            return Expression.Lambda<Func<TIn, TOut>>(call, input).Compile();
        }

        // Named as the JSON names them.
        private sealed class SaveFile
        {
            public string format { get; set; } = "tally";
            public int formatVersion { get; set; } = 2;
            public long gameVersion { get; set; }
            public Section ledger { get; set; } = new();
            public Section flags { get; set; } = new();
            public TimedSection consumption { get; set; } = new();
            public Section attributes { get; set; } = new();
        }

        private sealed class Section
        {
            public int schemaVersion { get; set; } = 1;
            public List<Entry> entries { get; set; } = new();
        }

        private sealed class TimedSection
        {
            public int schemaVersion { get; set; } = 1;
            public int tickPhase { get; set; }
            public List<Entry> entries { get; set; } = new();
        }

        private sealed class Entry
        {
            public string entityId { get; set; } = "";
            public string quantityId { get; set; } = "";
            public long value { get; set; }
        }
    }
}
