#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// A world's sections and some of its stores, as strings by id. Bytes go as Base64, under a prefix.
    /// </summary>
    internal static unsafe class SaveParts
    {
        private static readonly (PayloadKind Kind, string Prefix)[] Binary =
        {
            (PayloadKind.Bytes, "tally.bytes:"),
            (PayloadKind.Encoded, "tally.encoded:"),
        };

        public static SortedDictionary<string, string> Capture(World world, List<StoreSaveSection> stores)
        {
            stores.ForEach(section => world.Consumption.Flush(section.Store.Kind));
            var wanted = stores.Aggregate(0u, (bits, section) => bits | (1u << (int)section.Store.Kind));
            tally_parts list;
            world.Check(tally_world_save_parts(world.Handle, wanted, &list));
            var payloads = new SortedDictionary<string, string>(StringComparer.Ordinal);
            // The stores come first, and keep their ids.
            foreach (var (id, text) in LentArray.Take(list.buffer, list.parts, list.count, part => Write(part, stores)))
                payloads.TryAdd(id, text);
            return payloads;
        }

        /// <summary>All or none. A store that has no payload is reset.</summary>
        public static LoadReport Restore(
            World world, List<StoreSaveSection> stores, IReadOnlyDictionary<string, string> payloads)
        {
            using var pins = new Pins();
            var (sections, parts) = (new Dictionary<string, string>(payloads), new List<tally_part>());
            void Add(StoreKind store, string name, SectionPayload payload) =>
                parts.Add(new() { store = (uint)store, name = pins.Text(name), payload = payload.ToNative(pins) });

            foreach (var section in stores)
            {
                Add(section.Store.Kind, "", sections.Remove(section.PackageId, out var json) ? json ?? "" : null);
                world.Consumption.Flush(section.Store.Kind);
            }
            foreach (var (name, payload) in sections.Select(section => Read(section.Key, section.Value)))
                Add(StoreKind.Sections, name, payload);
            tally_report report;
            world.Check(
                tally_world_load_parts(world.Handle, pins.Items(parts.ToArray()), (uint)parts.Count, 0, &report));
            return world.Loaded(StoreKind.World, &report);
        }

        private static (string Id, string Text) Write(tally_part part, List<StoreSaveSection> stores)
        {
            var (name, payload) = (part.name.ToString(), new SectionPayload(part.payload));
            if (payload.Bytes is { } bytes)
                return (Binary.Single(form => form.Kind == payload.Kind).Prefix + name, Convert.ToBase64String(bytes));
            var store = name == "" ? stores.Find(section => section.Store.Kind == (StoreKind)part.store) : null;
            return (store?.PackageId ?? (name == "" ? SectionsSaveData.DataId : name), payload.Text!);
        }

        private static (string Name, SectionPayload Payload) Read(string id, string text)
        {
            foreach (var (kind, prefix) in Binary)
            {
                if (id.StartsWith(prefix, StringComparison.Ordinal))
                    return (id[prefix.Length..], new SectionPayload(kind, FromBase64(id, text)));
            }
            return (id, text);
        }

        private static byte[] FromBase64(string id, string text)
        {
            try
            {
                return Convert.FromBase64String(text);
            }
            catch (FormatException cause)
            {
                throw new TallyException(TallyError.DamagedSave, $"the section '{id}' is not Base64", cause);
            }
        }
    }
}
