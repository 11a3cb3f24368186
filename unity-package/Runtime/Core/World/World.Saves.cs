#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class World
    {
        /// <summary>The running game's own number, which each save records. A load reports the save's.</summary>
        public long GameVersion
        {
            get
            {
                long version;
                Check(tally_world_get_game_version(Handle, &version));
                return version;
            }
            set => Check(tally_world_set_game_version(Handle, value));
        }

        /// <summary>The whole save, as JSON. Equal states give equal text.</summary>
        public string Save() => Save(StoreKind.World).Take();

        /// <summary>The same as UTF-8.</summary>
        public byte[] SaveToBytes() => Save(StoreKind.World).TakeBytes();

        /// <summary>The whole save in the compact form, which has a checksum. Every load reads it.</summary>
        public byte[] SaveCompact()
        {
            Consumption.Flush(StoreKind.World);
            tally_string save;
            Check(tally_world_save_compact(Handle, &save));
            return save.TakeBytes();
        }

        /// <summary>
        /// Writes atomically and durably, and keeps the previous save as <c>path + ".bak"</c>. A path that ends in
        /// <c>.tally</c> gets the compact form, and any other JSON.
        /// </summary>
        public void SaveToFile(string path)
        {
            Consumption.Flush(StoreKind.World);
            using var pins = new Pins();
            var text = pins.Text(path);
            Check(tally_world_save_file(Handle, &text));
        }

        public LoadReport Load(string json, LoadMode mode = LoadMode.Replace) => Load(StoreKind.World, json, mode);

        /// <summary>Takes JSON or the compact form.</summary>
        public LoadReport Load(ReadOnlySpan<byte> json, LoadMode mode = LoadMode.Replace)
        {
            fixed (byte* pinned = json)
                return Load(StoreKind.World, new tally_text(pinned, json.Length), mode);
        }

        /// <summary>Never falls back to the backup by itself: the exception says whether there is one.</summary>
        public LoadReport LoadFromFile(string path, LoadMode mode = LoadMode.Replace)
        {
            Consumption.Flush(StoreKind.World);
            using var pins = new Pins();
            var text = pins.Text(path);
            tally_report report;
            Check(tally_world_load_file(Handle, &text, (uint)mode, &report));
            return Loaded(StoreKind.World, &report);
        }

        /// <summary>Starts a new game. Definitions, subscriptions, providers, owners and keys stay.</summary>
        public void Reset() => Reset(StoreKind.World);

        /// <summary>Equal for equal states, on every host.</summary>
        public long StateHash()
        {
            Consumption.Flush(StoreKind.World);
            long hash;
            Check(tally_world_hash(Handle, &hash));
            return hash;
        }

        /// <summary>Copies the present state.</summary>
        public WorldSnapshot Snapshot()
        {
            Consumption.Flush(StoreKind.World);
            ulong snapshot;
            Check(tally_snapshot_create(Handle, &snapshot));
            return new WorldSnapshot(snapshot);
        }

        /// <summary>Overwrites a snapshot of this world with the present state, reusing its memory.</summary>
        public void Capture(WorldSnapshot into)
        {
            Consumption.Flush(StoreKind.World);
            Check(tally_snapshot_capture(Handle, (into ?? throw new ArgumentNullException(nameof(into))).Handle));
            GC.KeepAlive(into);
        }

        /// <summary>Returns to a snapshot of this world, which stays usable.</summary>
        public void Rollback(WorldSnapshot to)
        {
            Consumption.Flush(StoreKind.World);
            Check(tally_snapshot_rollback(Handle, (to ?? throw new ArgumentNullException(nameof(to))).Handle));
            GC.KeepAlive(to);
            Consumption.Refresh(StoreKind.World);
        }

        internal tally_string Save(StoreKind scope)
        {
            Consumption.Flush(scope);
            tally_string save;
            Check(tally_world_save(Handle, (uint)scope, &save));
            return save;
        }

        internal LoadReport Load(StoreKind scope, string json, LoadMode mode)
        {
            fixed (char* pinned = json)
                return Load(scope, new tally_text(pinned, json), mode);
        }

        internal void Reset(StoreKind scope)
        {
            Consumption.Flush(scope);
            Check(tally_world_reset(Handle, (uint)scope));
            Consumption.Refresh(scope);
        }

        private LoadReport Load(StoreKind scope, tally_text json, LoadMode mode)
        {
            Consumption.Flush(scope);
            tally_report report;
            Check(tally_world_load(Handle, (uint)scope, &json, (uint)mode, &report));
            return Loaded(scope, &report);
        }

        internal LoadReport Loaded(StoreKind scope, tally_report* report)
        {
            using var owner = new Lent(report->buffer);
            Consumption.Refresh(scope);
            return new LoadReport(report);
        }
    }
}
