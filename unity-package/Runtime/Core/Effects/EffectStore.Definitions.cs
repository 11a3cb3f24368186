#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class EffectStore
    {
        private int _definitionsVersion;

        /// <summary>A new list of the ids, in registration order.</summary>
        public IReadOnlyList<string> Registered
        {
            get
            {
                tally_list list;
                World.Check(tally_effect_registered(Handle, &list));
                return list.TakeItems();
            }
        }

        /// <summary>
        /// 0 until an effect is registered. It changes with each registration, for code that mirrors them.
        /// </summary>
        internal int DefinitionsVersion => Volatile.Read(ref _definitionsVersion);

        /// <summary>Adds an effect, or replaces its definition. What it names must be registered first.</summary>
        public EffectKey Register(EffectDefinition definition)
        {
            if ((definition ?? throw new ArgumentNullException(nameof(definition))).MaxStacks < 1)
                throw new ArgumentException($"The effect '{definition.Id}' must allow at least one stack.");
            using var pins = new Pins();
            var native = new tally_effect_definition
            {
                size = (uint)sizeof(tally_effect_definition),
                name = pins.Text(definition.Id),
                options = (definition.Duration.HasValue ? TALLY_HAS_DURATION : 0)
                    | (definition.Every.HasValue ? TALLY_HAS_PERIOD : 0),
                duration = definition.Duration ?? 0,
                period = definition.Every ?? 0,
                max_stacks = (uint)definition.MaxStacks,
                modifiers = pins.Items(definition.Modifiers.Select(modifier => ToNative(modifier, pins)).ToArray()),
                modifier_count = (uint)definition.Modifiers.Count,
                adds = pins.Items(definition.Adds.Select(add => ToNative(add, pins)).ToArray()),
                add_count = (uint)definition.Adds.Count,
                display_name = pins.Text(definition.DisplayName),
                description = pins.Text(definition.Description),
                former_ids = pins.Texts(definition.FormerIds, out var formerIds),
                former_id_count = formerIds,
                fields = pins.Fields(definition.Fields, out var fields),
                field_count = fields,
            };
            ulong key;
            World.Check(tally_effect_define(Handle, &native, &key));
            OnDefined();
            return new EffectKey((long)key);
        }

        public bool IsRegistered(string id) => Knows(id ?? "");

        public EffectKey GetKey(string id) => new(KeyOfRegistered(id));

        public EffectDefinition GetDefinition(string id)
        {
            var target = new tally_ref(GetKey(id).Value);
            tally_effect_definition read;
            ulong buffer;
            World.Check(tally_effect_describe(Handle, &target, &read, &buffer));
            using var owner = new Lent(buffer);
            var definition = new EffectDefinition(
                read.name.ToString(), (read.options & TALLY_HAS_DURATION) != 0 ? read.duration : null,
                (read.options & TALLY_HAS_PERIOD) != 0 ? read.period : null, (int)read.max_stacks)
            {
                DisplayName = read.display_name.ToString(),
                Description = read.description.ToString(),
                FormerIds = tally_text.ToStrings(read.former_ids, read.former_id_count),
            };
            foreach (var it in new ReadOnlySpan<tally_effect_modifier>(read.modifiers, (int)read.modifier_count))
                definition.Modifiers.Add(
                    new(it.attribute.ToString(), AttributeStore.Narrow(it.value), it.kind, it.order));
            foreach (var it in new ReadOnlySpan<tally_effect_add>(read.adds, (int)read.add_count))
                definition.Adds.Add(new((StoreKind)it.store, it.name.ToString(), it.amount.ToFlag()));
            CopyFields(id, definition.Fields);
            return definition;
        }

        internal void OnDefined()
        {
            _names.Clear();
            Interlocked.Increment(ref _definitionsVersion);
        }

        private static tally_effect_modifier ToNative(EffectModifier it, Pins pins) =>
            new() { attribute = pins.Text(it.attributeId), value = it.value, kind = it.kind, order = it.order };

        private static tally_effect_add ToNative(EffectAdd it, Pins pins) =>
            new() { store = (uint)it.Store, name = pins.Text(it.Id), amount = new(it.Amount.Kind, it.Amount.Bits) };
    }
}
