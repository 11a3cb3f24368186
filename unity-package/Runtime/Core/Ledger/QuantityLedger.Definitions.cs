#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class QuantityLedger
    {
        // By each id's ordinal. A key is good for the life of the world, and one that a race loses is found again.
        private long[] _keys = Array.Empty<long>();

        /// <summary>Raised after each <see cref="Register"/>, for an engine that follows edits to its assets.</summary>
        internal event Action<IQuantityDefinition>? Defined;

        public IReadOnlyList<QuantityId> Registered => ListRegistered(null);

        public void Register(IQuantityDefinition definition)
        {
            _ = definition ?? throw new ArgumentNullException(nameof(definition));
            // An open bound is none. As a minimum it would allow debt, and either would differ from a file's on a replica.
            var hasMin = definition.Clamp && definition.Min != long.MinValue;
            var hasMax = definition.Clamp && definition.Max != long.MaxValue;
            using var pins = new Pins();
            var native = new tally_quantity_definition
            {
                size = (uint)sizeof(tally_quantity_definition),
                name = pins.Text(definition.Id.Value),
                initial = definition.InitialValue,
                bounds = (hasMin ? TALLY_HAS_MINIMUM : 0) | (hasMax ? TALLY_HAS_MAXIMUM : 0),
                minimum = hasMin ? definition.Min : 0,
                maximum = hasMax ? definition.Max : 0,
                display_name = pins.Text(definition.DisplayName),
                description = pins.Text(definition.Description),
                category = pins.Text(definition.Category),
                icon = pins.Text(definition.IconGlyph),
                former_ids = pins.Texts(definition.FormerIds, out var formerIds),
                former_id_count = formerIds,
                fields = pins.Fields(definition.Fields, out var fields),
                field_count = fields,
            };
            World.Check(tally_ledger_define(Handle, &native, null));
            World.QuantityNames.Clear();
            Defined?.Invoke(definition);
        }

        public bool IsRegistered(QuantityId id) => Knows(id.Value);

        public QuantityKey GetKey(QuantityId id) => new(KeyOf(id));

        public QuantityDefinition GetDefinition(QuantityId id)
        {
            var target = new tally_ref(GetKey(id).Value);
            tally_quantity_definition read;
            ulong buffer;
            World.Check(tally_ledger_describe(Handle, &target, &read, &buffer));
            using var owner = new Lent(buffer);
            long? min = (read.bounds & TALLY_HAS_MINIMUM) != 0 ? read.minimum : null;
            long? max = (read.bounds & TALLY_HAS_MAXIMUM) != 0 ? read.maximum : null;
            var definition = new QuantityDefinition(read.name.ToString(), read.initial, min, max)
            {
                DisplayName = read.display_name.ToString(),
                Description = read.description.ToString(),
                Category = read.category.ToString(),
                IconGlyph = read.icon.ToString(),
                FormerIds = tally_text.ToStrings(read.former_ids, read.former_id_count),
            };
            CopyFields(id.Value, definition.Fields);
            return definition;
        }

        /// <summary>The ids of one category, which is compared as ids are, in registration order.</summary>
        public IReadOnlyList<QuantityId> GetRegistered(string category)
        {
            using var pins = new Pins();
            var text = pins.Text(category);
            return ListRegistered(&text);
        }

        private QuantityId[] ListRegistered(tally_text* category)
        {
            tally_list list;
            World.Check(tally_ledger_registered(Handle, category, &list));
            return list.Take(entry => World.QuantityNames.Id(&entry->item));
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private long KeyOf(QuantityId id)
        {
            var key = CachedKey(id);
            return key != 0 ? key : Resolve(id);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private long CachedKey(QuantityId id)
        {
            var keys = _keys;
            var ordinal = id.Spelling == null ? 0 : id.Spelling.Ordinal;
            return (uint)ordinal < (uint)keys.Length ? Atomic.Load(ref keys[ordinal]) : 0;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private long Resolve(QuantityId id)
        {
            ulong key;
            fixed (char* pinned = id.Value)
            {
                var name = new tally_text(pinned, id.Value);
                World.Check(tally_ledger_key(Handle, &name, &key));
            }
            var (keys, ordinal) = (_keys, id.Spelling!.AssignOrdinal());
            if (ordinal >= keys.Length)
                Array.Resize(ref keys, ordinal * 2);
            Atomic.Store(ref keys[ordinal], (long)key);
            _keys = keys;
            return (long)key;
        }
    }
}
