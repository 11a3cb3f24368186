#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>A store whose ids have definitions, each of which may carry the game's own fields.</summary>
    public abstract unsafe class DefinedStore : WorldStore
    {
        /// <summary>Longer ones are not remembered. Spaces around an id could make it any length.</summary>
        private const int LongestSpelling = 1024;

        // Each spelling that the game uses, with its key as the tag.
        private readonly NameTable<KnownName> _ids = new();

        private protected DefinedStore(World? world, StoreKind kind) : base(world, kind)
        {
        }

        /// <summary>Of kind <see cref="FlagKind.None"/> if the definition has no such field.</summary>
        public FlagValue GetField(string id, string name)
        {
            fixed (char* pinnedId = id, pinnedName = name ?? throw new ArgumentNullException(nameof(name)))
            {
                var (item, wanted) = (new tally_ref(0, pinnedId, id), new tally_text(pinnedName, name));
                tally_lent_value field;
                World.Check(tally_world_get_field(Handle, (uint)Kind, &item, &wanted, &field));
                using var owner = new Lent(field.buffer);
                return field.value.ToFlag();
            }
        }

        /// <summary>A field that must be a number. A spreadsheet cannot tell 2 from 2.0, so either will do.</summary>
        /// <exception cref="ArgumentException">It is no number, or is missing with no fallback.</exception>
        public double GetNumberField(string id, string name, double? fallback = null) =>
            GetFieldAs(id, name, fallback ?? 0, fallback.HasValue).AsNumber();

        /// <summary>A field that must be a whole number, such as a price. A spreadsheet's 15.00 will do.</summary>
        /// <exception cref="ArgumentException">It is no whole number, or is missing with no fallback.</exception>
        public long GetLongField(string id, string name, long? fallback = null) =>
            GetFieldAs(id, name, fallback ?? 0, fallback.HasValue).Bits;

        /// <summary>A new list, in the order in which they were given.</summary>
        public IReadOnlyList<KeyValuePair<string, FlagValue>> GetFields(string id)
        {
            using var pins = new Pins();
            var item = pins.Ref(id);
            tally_list list;
            World.Check(tally_world_get_fields(Handle, (uint)Kind, &item, &list));
            return list.TakeValues();
        }

        /// <summary>Replaces them all, as registering the id again does.</summary>
        public void SetFields(string id, IEnumerable<KeyValuePair<string, FlagValue>> fields)
        {
            using var pins = new Pins();
            var item = pins.Ref(id);
            var given = pins.Fields(fields ?? throw new ArgumentNullException(nameof(fields)), out var count);
            World.Check(tally_world_set_fields(Handle, (uint)Kind, &item, given, count));
        }

        internal static Dictionary<string, FlagValue> NewFields() => new(StringComparer.OrdinalIgnoreCase);

        private protected bool Knows(string id)
        {
            fixed (char* name = id)
            {
                var target = new tally_ref(0, name, id);
                ulong key;
                var status = Kind switch
                {
                    StoreKind.Ledger => tally_ledger_find(Handle, &target, &key),
                    StoreKind.Consumption => tally_consumption_find(Handle, &target, &key),
                    StoreKind.Attributes => tally_attribute_find(Handle, &target, &key),
                    StoreKind.Effects => tally_effect_find(Handle, &target, &key),
                    _ => throw new NotSupportedException(Kind.ToString()),
                };
                return !World.CheckUnlessBadName(status) && key != 0;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected long KeyOfRegistered(string? id) => _ids.Find(id) is { } known ? known.Tag : Resolve(id);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected long KeyOfRegistered(NameOrKey id) => id.Key != 0 ? id.Key : KeyOfRegistered(id.Name);

        private protected void CopyFields(string id, IDictionary<string, FlagValue> into)
        {
            foreach (var (name, value) in GetFields(id))
                into[name] = value;
        }

        /// <summary>Reads a field as the kind of <paramref name="fallback"/>, which is a number.</summary>
        private FlagValue GetFieldAs(string id, string name, FlagValue fallback, bool mayBeMissing)
        {
            fixed (char* pinnedId = id, pinnedName = name ?? throw new ArgumentNullException(nameof(name)))
            {
                var (item, wanted) = (new tally_ref(0, pinnedId, id), new tally_text(pinnedName, name));
                tally_lent_value field;
                var otherwise = new tally_value(fallback.Kind, fallback.Bits);
                World.Check(tally_world_get_field_as(
                    Handle, (uint)Kind, &item, &wanted, otherwise.kind, mayBeMissing ? &otherwise : null, &field));
                using var owner = new Lent(field.buffer);
                return field.value.ToFlag();
            }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private long Resolve(string? id)
        {
            fixed (char* pinned = id)
            {
                var name = new tally_text(pinned, id);
                ulong key;
                World.Check(Kind switch
                {
                    StoreKind.Consumption => tally_consumption_key(Handle, &name, &key),
                    StoreKind.Attributes => tally_attribute_key(Handle, &name, &key),
                    StoreKind.Effects => tally_effect_key(Handle, &name, &key),
                    _ => throw new NotSupportedException(Kind.ToString()),
                });
                if (id!.Length <= LongestSpelling && _ids.HasRoom())
                    _ids.Add(new KnownName(id) { Tag = (long)key });
                return (long)key;
            }
        }
    }
}
