#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>Whom the library said to ask at one entity's effective reads. Only its stamp ever changes.</summary>
    internal sealed unsafe class ReadPlan
    {
        public readonly long EntityTag;
        public readonly long* Word;
        public readonly ProviderCallback?[] Providers;

        /// <summary>Those of effects, by column, so that a read touches only its own. Null if there are none.</summary>
        public readonly EffectModifier[]? Modifiers;

        /// <summary>Where each column's modifiers end. The last stands for all columns that are not remembered.</summary>
        public readonly int[]? Ends;

        public readonly CombinerCallback? Combiner;
        public long Stamp;

        private ReadPlan(tally_plan* given, VersionWords versions)
        {
            (EntityTag, Stamp, Combiner) = ((long)given->query.entity.tag, (long)given->stamp, CombinerOf(given));
            Word = versions.At(given->word);
            Span<int> places = stackalloc int[(int)TALLY_REMEMBERED_COLUMNS + 1];
            var (modifiers, columns) = Place(given, places);
            var providers = (int)given->source_count - modifiers;
            Providers = providers == 0 ? Array.Empty<ProviderCallback>() : new ProviderCallback[providers];
            Modifiers = modifiers == 0 ? null : new EffectModifier[modifiers];
            string? name = null;
            for (int i = 0, before = 0; i < given->source_count; i++)
            {
                var source = given->sources + i;
                if (source->provider != null)
                    Providers[before++] = ProviderOf(source);
                else
                    name = (Modifiers![places[ColumnOf(source)]++] = new(source, before, name)).Modifier.source;
            }
            Ends = modifiers == 0 ? null : places[..columns].ToArray();
        }

        /// <summary>Most plans that are outdated have not changed, and are then kept.</summary>
        public static ReadPlan Renew(ReadPlan? former, tally_plan* given, VersionWords versions)
        {
            if (former == null || !former.Matches(given))
                return new ReadPlan(given, versions);
            Atomic.Store(ref former.Stamp, (long)given->stamp);
            return former;
        }

        /// <summary>Works out where each column's modifiers start, and counts the modifiers and the columns.</summary>
        private static (int Modifiers, int Columns) Place(tally_plan* given, Span<int> places)
        {
            places.Clear();
            var (modifiers, columns) = (0, 0);
            for (var source = given->sources; source < given->sources + given->source_count; source++)
            {
                if (source->provider != null)
                    continue;
                places[ColumnOf(source)]++;
                columns = Math.Max(columns, ColumnOf(source) + 1);
            }
            for (var column = 0; column < columns; column++)
                (places[column], modifiers) = (modifiers, modifiers + places[column]);
            return (modifiers, columns);
        }

        private static int ColumnOf(tally_source* source) => (int)Math.Min(source->column, TALLY_REMEMBERED_COLUMNS);

        private static ProviderCallback? ProviderOf(tally_source* source) =>
            (ProviderCallback?)Callback.Behind(source->provider);

        private static CombinerCallback? CombinerOf(tally_plan* given) =>
            given->combiner == null ? null : (CombinerCallback?)Callback.Behind(given->combiner);

        private bool Matches(tally_plan* given)
        {
            Span<int> places = stackalloc int[(int)TALLY_REMEMBERED_COLUMNS + 1];
            var (modifiers, columns) = Place(given, places);
            var matches = EntityTag == (long)given->query.entity.tag && Combiner == CombinerOf(given)
                && modifiers == (Modifiers?.Length ?? 0) && given->source_count == modifiers + Providers.Length;
            for (int i = 0, before = 0; matches && i < given->source_count; i++)
            {
                var source = given->sources + i;
                matches = source->provider != null
                    ? Providers[before++] == ProviderOf(source)
                    : Modifiers![places[ColumnOf(source)]++].Is(source, before);
            }
            return matches && places[..columns].SequenceEqual(Ends);
        }

        internal readonly struct EffectModifier
        {
            public readonly AttributeModifier Modifier;

            /// <summary>How many providers are asked before it counts.</summary>
            public readonly int ProvidersBefore;

            public EffectModifier(tally_source* given, int providersBefore, string? likelyName)
            {
                var own = given->modifier;
                Modifier = new(AttributeStore.Narrow(own.value), own.kind, own.order, own.source.ToString(likelyName));
                ProvidersBefore = providersBefore;
            }

            public bool Is(tally_source* given, int providersBefore)
            {
                var other = new EffectModifier(given, providersBefore, Modifier.source).Modifier;
                return ProvidersBefore == providersBefore && Modifier.value == other.value
                    && Modifier.kind == other.kind && Modifier.order == other.order && Modifier.source == other.source;
            }
        }
    }
}
