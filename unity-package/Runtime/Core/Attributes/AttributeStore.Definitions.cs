#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class AttributeStore
    {
        private int _definitionsVersion;
        private Dictionary<QuantityId, int>? _writeOrder;

        /// <summary>A new list of the ids, in registration order.</summary>
        public IReadOnlyList<string> Registered
        {
            get
            {
                tally_list list;
                World.Check(tally_attribute_registered(Handle, &list));
                return list.TakeItems();
            }
        }

        /// <summary>A new list of the ids, each after those that bound it: an order in which to set several bases.</summary>
        public IReadOnlyList<string> RegisteredBoundsFirst
        {
            get
            {
                tally_list list;
                World.Check(tally_attribute_bounds_first(Handle, &list));
                return list.TakeItems();
            }
        }

        /// <summary>Changes with every registration, for code that mirrors the definitions.</summary>
        internal int DefinitionsVersion => Volatile.Read(ref _definitionsVersion);

        /// <summary>Adds an attribute, or replaces its definition. Stored bases stay as they are.</summary>
        public AttributeKey Register(AttributeDefinition definition)
        {
            _ = definition ?? throw new ArgumentNullException(nameof(definition));
            using var pins = new Pins();
            var native = new tally_attribute_definition
            {
                size = (uint)sizeof(tally_attribute_definition),
                name = pins.Text(definition.Id),
                default_base = definition.DefaultValue,
                minimum = ToNative(definition.Min, pins),
                maximum = ToNative(definition.Max, pins),
                display_name = pins.Text(definition.DisplayName),
                description = pins.Text(definition.Description),
                former_ids = pins.Texts(definition.FormerIds, out var formerIds),
                former_id_count = formerIds,
                fields = pins.Fields(definition.Fields, out var fields),
                field_count = fields,
            };
            ulong key;
            World.Check(tally_attribute_define(Handle, &native, &key));
            OnDefined();
            return new AttributeKey((long)key);
        }

        public bool IsRegistered(string id) => Knows(id ?? "");

        public AttributeKey GetKey(string id) => new(KeyOfRegistered(id));

        public AttributeDefinition GetDefinition(string id)
        {
            var target = new tally_ref(GetKey(id).Value);
            tally_attribute_definition read;
            ulong buffer;
            World.Check(tally_attribute_describe(Handle, &target, &read, &buffer));
            using var owner = new Lent(buffer);
            var definition = new AttributeDefinition(
                read.name.ToString(), Narrow(read.default_base), ToBound(read.minimum), ToBound(read.maximum))
            {
                DisplayName = read.display_name.ToString(),
                Description = read.description.ToString(),
                FormerIds = tally_text.ToStrings(read.former_ids, read.former_id_count),
            };
            CopyFields(id, definition.Fields);
            return definition;
        }

        /// <summary>The attribute's place in <see cref="RegisteredBoundsFirst"/>. For one thread only.</summary>
        internal int WriteOrder(QuantityId id)
        {
            if (_writeOrder is not { } order)
            {
                order = new();
                foreach (var each in RegisteredBoundsFirst)
                    order[each] = order.Count;
                _writeOrder = order;
            }
            return order.GetValueOrDefault(id);
        }

        internal void OnDefined()
        {
            _writeOrder = null;
            World.AttributeNames.Clear();
            Interlocked.Increment(ref _definitionsVersion);
        }

        private static tally_bound ToNative(AttributeBound bound, Pins pins) => bound switch
        {
            { Value: { } value } => new() { kind = TALLY_BOUND_FIXED, value = value },
            { AttributeId: { } id } => new() { kind = TALLY_BOUND_ATTRIBUTE, attribute = pins.Text(id) },
            _ => default,
        };

        private static AttributeBound ToBound(tally_bound bound) => bound.kind switch
        {
            TALLY_BOUND_FIXED => Narrow(bound.value),
            TALLY_BOUND_ATTRIBUTE => AttributeBound.Of(bound.attribute.ToString()),
            _ => default,
        };
    }
}
