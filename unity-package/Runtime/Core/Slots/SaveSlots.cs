#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Named saves in one folder, each with a header and a backup. Any text is a safe name. Calls take effect in the
    /// order they were made, so a direct one first waits for the folder's background work.
    /// </summary>
    public sealed unsafe class SaveSlots
    {
        private const string AutosaveName = "autosave";
        private const int Autosaves = 3;

        /// <summary>The first save creates the folder.</summary>
        public SaveSlots(string folder) => Folder = folder ?? throw new ArgumentNullException(nameof(folder));

        public string Folder { get; }

        public void Save(World world, string name, SlotHeader? header = null) => Write(world, name, header, 0);

        /// <summary>Captures the world now, and writes on another thread.</summary>
        public Task SaveAsync(World world, string name, SlotHeader? header = null) =>
            BeginWrite(world, name, header, 0);

        /// <summary>Saves to a free one of <c>name-1</c> to <c>name-keep</c>, or the oldest, and says which.</summary>
        public string Autosave(
            World world, SlotHeader? header = null, string name = AutosaveName, int keep = Autosaves) =>
            Write(world, name, header, Rotation(keep));

        /// <summary>Like <see cref="Autosave"/>. It captures the world now, and writes on another thread.</summary>
        public Task<string> AutosaveAsync(
            World world, SlotHeader? header = null, string name = AutosaveName, int keep = Autosaves) =>
            BeginWrite(world, name, header, Rotation(keep));

        /// <summary>Never falls back to the backup by itself: ask for <see cref="LoadMode.Backup"/>.</summary>
        public LoadReport Load(World world, string name, LoadMode mode = LoadMode.Replace)
        {
            Given(world).Consumption.Flush(StoreKind.World);
            using var pins = new Pins();
            var (folder, slot) = (pins.Text(Folder), pins.Text(Given(name)));
            tally_report report;
            world.Check(tally_slot_load(world.Handle, &folder, &slot, (uint)mode, &report));
            return world.Loaded(StoreKind.World, &report);
        }

        /// <summary>
        /// For a Continue button: loads the newest slot that is neither damaged nor from a later release, and logs those
        /// that it passes over. If none is left, it throws as the newest did.
        /// </summary>
        /// <exception cref="System.IO.FileNotFoundException">There is no slot.</exception>
        public (string Name, LoadReport Report) LoadLatest(World world)
        {
            Given(world).Consumption.Flush(StoreKind.World);
            using var pins = new Pins();
            var folder = pins.Text(Folder);
            tally_string name;
            tally_report report;
            world.Check(tally_slot_load_latest(world.Handle, &folder, &name, &report));
            return (name.Take(), world.Loaded(StoreKind.World, &report));
        }

        /// <summary>Like <see cref="World.LoadFromFileAsync"/>.</summary>
        public Task<LoadReport> LoadAsync(
            World world, string name, LoadMode mode = LoadMode.Replace, CancellationToken cancellation = default) =>
            Given(world).Loads.Start(Folder, Given(name), mode, cancellation);

        /// <summary>Every slot, newest first, from its header alone.</summary>
        public IReadOnlyList<SlotInfo> List() => Read(null);

        /// <summary>Checks the slot's whole file. Null if there is no such slot.</summary>
        public SlotInfo? Inspect(string name) => Read(Given(name)).SingleOrDefault();

        /// <summary>A slot that is in the way becomes its own backup, as in a save.</summary>
        public void Copy(string from, string to)
        {
            Library.Require();
            using var pins = new Pins();
            var (folder, source, target) = (pins.Text(Folder), pins.Text(Given(from)), pins.Text(Given(to)));
            Errors.Check(tally_slot_copy(&folder, &source, &target));
        }

        /// <summary>Deletes a slot and its backup, and returns whether there was one.</summary>
        public bool Delete(string name)
        {
            Library.Require();
            using var pins = new Pins();
            var (folder, slot) = (pins.Text(Folder), pins.Text(Given(name)));
            uint existed;
            Errors.Check(tally_slot_delete(&folder, &slot, &existed));
            return existed != 0;
        }

        /// <summary>
        /// Ends once all that was saved, copied or deleted in the folder so far will last. On the Web it tries again
        /// what the browser's storage has refused, and fails with an <see cref="System.IO.IOException"/> if that does.
        /// </summary>
        public Task FlushAsync() => BackgroundSaves.Flush(Folder);

        private static World Given(World world) => world ?? throw new ArgumentNullException(nameof(world));

        // To the library, no name would mean every slot, or the folder as a file.
        private static string Given(string name) => name ?? throw new ArgumentNullException(nameof(name));

        private static int Rotation(int keep) =>
            keep > 0 ? keep : throw new ArgumentOutOfRangeException(nameof(keep), keep, "Keep at least one autosave.");

        private string Write(World world, string name, SlotHeader? header, int rotation)
        {
            Given(world).Consumption.Flush(StoreKind.World);
            using var pins = new Pins();
            var (folder, slot) = (pins.Text(Folder), pins.Text(Given(name)));
            var native = (header ?? new()).ToNative(pins, rotation);
            tally_string saved;
            world.Check(tally_slot_save(world.Handle, &folder, &slot, &native, &saved));
            return saved.Take();
        }

        private Task<string> BeginWrite(World world, string name, SlotHeader? header, int rotation)
        {
            using var pins = new Pins();
            var native = (header ?? new()).ToNative(pins, rotation);
            return BackgroundSaves.Start(Given(world), Folder, Given(name), &native);
        }

        private SlotInfo[] Read(string? name)
        {
            Library.Require();
            using var pins = new Pins();
            var (folder, slot) = (pins.Text(Folder), pins.Text(name));
            tally_slots list;
            Errors.Check(tally_slot_list(&folder, name == null ? null : &slot, &list));
            return LentArray.Take(list.buffer, list.slots, list.count, native => new SlotInfo(native));
        }
    }
}
