#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Rows, search, editing and recent changes for a live view. It records changes until it is disposed. A store
    /// that has no entities ignores <c>entityId</c>.
    /// </summary>
    public sealed unsafe class WorldInspector : IDisposable
    {
        private readonly ulong _handle;

        public WorldInspector(World world)
        {
            World = world ?? throw new ArgumentNullException(nameof(world));
            ulong handle;
            world.Check(tally_inspector_create(world.Handle, &handle));
            _handle = handle;
        }

        ~WorldInspector() => Destroy();

        public World World { get; }

        /// <param name="store"><see cref="StoreKind.World"/> for all of them.</param>
        /// <param name="search">Each word must be in the entity or in the id, in any case.</param>
        /// <param name="limit">The most rows of each store, and the most recent changes. 0 stands for 200.</param>
        /// <param name="effective">Whether to run providers, for each attribute's effective value.</param>
        /// <param name="time">On any clock. The changes since the last look are dated with it.</param>
        public WorldView Look(
            StoreKind store = StoreKind.World, string? search = null, int limit = 0, bool effective = false,
            double time = 0)
        {
            using var pins = new Pins();
            var look = new tally_look
            {
                size = (uint)sizeof(tally_look),
                store = (uint)store,
                search = pins.Text(search ?? ""),
                limit = StateDiff.Limit(limit),
                options = effective ? TALLY_LOOK_EFFECTIVE : 0,
                time = time,
            };
            using var reading = World.Attributes.BeginReading();
            tally_view view;
            World.Check(tally_inspector_look(_handle, &look, &view));
            GC.KeepAlive(this);
            return new WorldView(view);
        }

        public void ClearRecent()
        {
            World.Check(tally_inspector_clear(_handle));
            GC.KeepAlive(this);
        }

        /// <summary>
        /// Sets a value from typed text, whether or not it has a row. A flag keeps its kind, and a new one takes it
        /// from the text: true, 1, 1.0, or else a string.
        /// </summary>
        public void Edit(StoreKind store, string? entityId, string id, string text) =>
            Write(store, entityId, id, text ?? throw new ArgumentNullException(nameof(text)));

        /// <summary>Returns a value to its default, or removes a flag, an effect or a section.</summary>
        public void Reset(StoreKind store, string? entityId, string id) => Write(store, entityId, id, null);

        /// <summary>A few lines on why a value is what it is. For an attribute it runs the providers.</summary>
        public string Explain(StoreKind store, string? entityId, string id)
        {
            using var pins = new Pins();
            var (entity, item) = (pins.Text(entityId ?? ""), pins.Text(id));
            using var reading = World.Attributes.BeginReading();
            tally_string lines;
            var (scratch, outer) = (ModifierScratch.Current, ModifierScratch.Current.SourcePins);
            scratch.SourcePins = pins;
            var status = tally_value_explain(World.Handle, (uint)store, &entity, &item, &lines);
            scratch.SourcePins = outer;
            World.Check(status);
            return lines.Take();
        }

        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        /// <summary>With no text, it resets the value.</summary>
        private void Write(StoreKind store, string? entityId, string id, string? text)
        {
            using var pins = new Pins();
            var (entity, item, typed) = (pins.Text(entityId ?? ""), pins.Text(id), pins.Text(text));
            World.Consumption.Flush(store);
            using var reading = World.Attributes.BeginReading();
            World.Check(text == null
                ? tally_value_reset(World.Handle, (uint)store, &entity, &item)
                : tally_value_edit(World.Handle, (uint)store, &entity, &item, &typed));
            World.Consumption.Refresh(store);
        }

        // The only failure is that it was destroyed before.
        private void Destroy() => _ = _handle == 0 ? TALLY_OK : tally_inspector_destroy(_handle);
    }
}
