#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// One thread's reusable memory for effective reads, which may nest. A modifier's source stays here, and only its
    /// position crosses to the library and back.
    /// </summary>
    internal sealed unsafe class ModifierScratch
    {
        [ThreadStatic]
        private static ModifierScratch? _current;

        private readonly EffectSources _effects = new();

        // Those past the count stay until overwritten: clearing costs Mono more than a few strings are worth.
        private string[] _sources = new string[8];
        private int _sourceCount;
        private List<AttributeModifier>[] _lists = Array.Empty<List<AttributeModifier>>();
        private int _listsInUse;
        private tally_modifier[] _outgoing = new tally_modifier[8];

        public static ModifierScratch Current
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _current ?? (_current = new ModifierScratch());
        }

        public PlannedRead Outermost { get; } = PlannedRead.ForNewThread();

        /// <summary>Whether a provider or a combiner may be on this thread's stack.</summary>
        public bool IsReading
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _listsInUse > 0 || Outermost.IsUnderWay;
        }

        /// <summary>The failures that providers have isolated themselves during the innermost read.</summary>
        public int FailedParts { get; set; }

        /// <summary>Set while the library words an explanation, for which it needs the sources' text too.</summary>
        public Pins? SourcePins { get; set; }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Scope Begin() => new(this);

        /// <summary>An empty list, until <see cref="Return"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public List<AttributeModifier> Rent()
        {
            if (_listsInUse == _lists.Length)
                AddList();
            return _lists[_listsInUse++];
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Return(List<AttributeModifier> list)
        {
            _listsInUse--;
            // Most lists hold one modifier, and Clear takes Mono several times as long for that.
            if (list.Count == 1)
                list.RemoveAt(0);
            else
                list.Clear();
        }

        /// <summary>Hands a provider's modifiers to the library, and returns its status.</summary>
        public int Contribute(tally_query* query, List<AttributeModifier> modifiers)
        {
            var count = modifiers.Count;
            if (_outgoing.Length < count)
                _outgoing = new tally_modifier[modifiers.Capacity];
            if (_sources.Length < _sourceCount + count)
                Array.Resize(ref _sources, 2 * (_sourceCount + count));
            fixed (tally_modifier* outgoing = &_outgoing[0])
            {
                for (var i = 0; i < count; i++)
                {
                    var modifier = modifiers[i];
                    if (modifier.source != null)
                        _sources[_sourceCount++] = modifier.source;
                    outgoing[i].value = modifier.value;
                    outgoing[i].kind = modifier.kind;
                    outgoing[i].order = modifier.order;
                    outgoing[i].source = SourcePins == null ? default : SourcePins.Text(modifier.source ?? "");
                    outgoing[i].tag = modifier.source == null ? 0 : (ulong)_sourceCount;
                }
                return tally_attribute_contribute(query, outgoing, (uint)count);
            }
        }

        public void Recall(tally_modifier* modifiers, uint count, List<AttributeModifier> into)
        {
            for (var modifier = modifiers; modifier < modifiers + count; modifier++)
            {
                var source = modifier->tag == 0 ? _effects.Find(&modifier->source) : _sources[(int)modifier->tag - 1];
                into.Add(new(AttributeStore.Narrow(modifier->value), modifier->kind, modifier->order, source));
            }
        }

        private void AddList()
        {
            Array.Resize(ref _lists, _listsInUse + 1);
            _lists[_listsInUse] = new List<AttributeModifier>();
        }

        /// <summary>Disposing it forgets the reads made since it began.</summary>
        public readonly ref struct Scope
        {
            private readonly ModifierScratch? _scratch;
            private readonly int _mark;
            private readonly int _outerFailedParts;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public Scope(ModifierScratch scratch)
            {
                scratch.Outermost.Announce();
                _scratch = scratch;
                _mark = scratch._sourceCount;
                _outerFailedParts = scratch.FailedParts;
                scratch.FailedParts = 0;
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public void Dispose()
            {
                if (_scratch == null)
                    return;
                _scratch._sourceCount = _mark;
                _scratch.FailedParts = _outerFailedParts;
            }
        }
    }
}
