#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>A copy of a world's state, for undo, rollback or saving on another thread. It outlives the world.</summary>
    public sealed unsafe class WorldSnapshot : IDisposable
    {
        internal readonly ulong Handle;

        internal WorldSnapshot(ulong handle) => Handle = handle;

        ~WorldSnapshot() => _ = tally_snapshot_destroy(Handle);

        /// <summary>What <see cref="World.Save()"/> would have given at the capture.</summary>
        public string Save()
        {
            tally_string save;
            Errors.Check(tally_snapshot_save(Handle, &save));
            GC.KeepAlive(this);
            return save.Take();
        }

        /// <summary>What <see cref="World.SaveCompact"/> would have given at the capture.</summary>
        public byte[] SaveCompact()
        {
            tally_string save;
            Errors.Check(tally_snapshot_save_compact(Handle, &save));
            GC.KeepAlive(this);
            return save.TakeBytes();
        }

        /// <summary>Like <see cref="World.SaveToFile"/>. It refuses to replace a later save of this process.</summary>
        public void SaveToFile(string path)
        {
            using var pins = new Pins();
            var text = pins.Text(path);
            Errors.Check(tally_snapshot_save_file(Handle, &text));
            GC.KeepAlive(this);
        }

        public void Dispose()
        {
            // The only failure is that it was disposed before.
            _ = tally_snapshot_destroy(Handle);
            GC.SuppressFinalize(this);
        }
    }
}
