#nullable enable
using System;
using Tally.Native;

namespace Tally
{
    /// <summary>Whom the library said to ask at one entity's effective reads. Only its stamp ever changes.</summary>
    internal sealed unsafe class ReadPlan
    {
        public readonly long EntityTag;
        public readonly long* Word;
        public readonly Source[] Sources;

        /// <summary>Each source's column, or -1 for a provider. Apart, so that a read skips most cheaply.</summary>
        public readonly int[] Columns;

        public readonly CombinerCallback? Combiner;
        public long Stamp;

        private ReadPlan(tally_plan* given, VersionWords versions)
        {
            (EntityTag, Stamp, Combiner) = ((long)given->query.entity.tag, (long)given->stamp, CombinerOf(given));
            Word = versions.At(given->word);
            Sources = given->source_count == 0 ? Array.Empty<Source>() : new Source[given->source_count];
            for (var i = 0; i < Sources.Length; i++)
                Sources[i] = new Source(given->sources + i, i > 0 ? Sources[i - 1].Modifier.source : null);
            Columns = Array.ConvertAll(Sources, source => source.Provider == null ? source.Column : -1);
        }

        /// <summary>Most plans that are outdated have not changed, and are then kept.</summary>
        public static ReadPlan Renew(ReadPlan? former, tally_plan* given, VersionWords versions)
        {
            if (former == null || !former.Matches(given))
                return new ReadPlan(given, versions);
            Atomic.Store(ref former.Stamp, (long)given->stamp);
            return former;
        }

        private static CombinerCallback? CombinerOf(tally_plan* given) =>
            given->combiner == null ? null : (CombinerCallback?)Callback.Behind(given->combiner);

        private bool Matches(tally_plan* given)
        {
            var matches = EntityTag == (long)given->query.entity.tag && Sources.Length == given->source_count;
            for (var i = 0; matches && i < Sources.Length; i++)
                matches = Sources[i].Is(new Source(given->sources + i, Sources[i].Modifier.source));
            return matches && Combiner == CombinerOf(given);
        }

        /// <summary>A provider, or else an effect's modifier for the attribute in one column.</summary>
        internal readonly struct Source
        {
            public readonly ProviderCallback? Provider;
            public readonly int Column;
            public readonly AttributeModifier Modifier;

            public Source(tally_source* given, string? likelyName)
            {
                var own = given->modifier;
                Provider = given->provider == null ? null : (ProviderCallback?)Callback.Behind(given->provider);
                Column = (int)given->column;
                Modifier = new(AttributeStore.Narrow(own.value), own.kind, own.order, own.source.ToString(likelyName));
            }

            public bool Is(in Source other) => Provider == other.Provider && Column == other.Column
                && Modifier.value == other.Modifier.value && Modifier.kind == other.Modifier.kind
                && Modifier.order == other.Modifier.order && Modifier.source == other.Modifier.source;
        }
    }
}
