#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Tally
{
    /// <summary>What a combiner is given. Unlike a list, it is emptied without clearing its memory.</summary>
    internal sealed class ModifierList : IReadOnlyList<AttributeModifier>
    {
        public int Length;

        private AttributeModifier[] _items = new AttributeModifier[8];

        public int Count => Length;

        public AttributeModifier this[int index] =>
            (uint)index < (uint)Length ? _items[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Empties the list into this one. If any value is not finite, it drops them all.</summary>
        public bool TryTake(List<AttributeModifier> given)
        {
            var (length, count) = (Length, given.Count);
            var areFinite = true;
            for (var i = 0; i < count; i++)
            {
                var modifier = given[i];
                areFinite &= modifier.value - modifier.value == 0;
                Add(in modifier);
            }
            // Most lists hold one modifier, and Clear takes several times as long for that.
            if (count == 1)
                given.RemoveAt(0);
            else
                given.Clear();
            if (!areFinite)
                Length = length;
            return areFinite;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(in AttributeModifier modifier)
        {
            if (Length == _items.Length)
                Array.Resize(ref _items, Length * 2);
            ref var item = ref _items[Length++];
            item.value = modifier.value;
            item.kind = modifier.kind;
            item.order = modifier.order;
            // Storing a reference costs more than comparing it.
            if ((object?)item.source != modifier.source)
                item.source = modifier.source;
        }

        public IEnumerator<AttributeModifier> GetEnumerator()
        {
            for (var i = 0; i < Length; i++)
                yield return _items[i];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
