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

        /// <summary>What <see cref="World.StateHash"/> would have given at the capture.</summary>
        public long StateHash()
        {
            long hash;
            Errors.Check(tally_snapshot_hash(Handle, &hash));
            GC.KeepAlive(this);
            return hash;
        }

        /// <summary>What differs in a snapshot of any world. A limit of 0 lists all of it.</summary>
        public StateDiff Diff(WorldSnapshot later, int limit = 0)
        {
            _ = later ?? throw new ArgumentNullException(nameof(later));
            tally_diff diff;
            Errors.Check(tally_snapshot_diff(Handle, later.Handle, StateDiff.Limit(limit), &diff));
            GC.KeepAlive(this);
            GC.KeepAlive(later);
            return new StateDiff(diff);
        }

        public void Dispose()
        {
            // The only failure is that it was disposed before.
            _ = tally_snapshot_destroy(Handle);
            GC.SuppressFinalize(this);
        }
    }
}
