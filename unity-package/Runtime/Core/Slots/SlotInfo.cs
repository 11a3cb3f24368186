#nullable enable
using Tally.Native;

namespace Tally
{
    public enum SlotCondition
    {
        Sound,

        /// <summary>It cannot be read, it fails a check, or only its backup is left.</summary>
        Damaged,

        /// <summary>It needs a newer release of the game.</summary>
        Newer,
    }

    /// <summary>A slot as it was on disk when it was listed.</summary>
    public sealed class SlotInfo
    {
        internal SlotInfo(tally_slot slot)
        {
            (Name, Path, Header) = (slot.name.ToString(), slot.path.ToString(), new SlotHeader(slot.header));
            (Condition, Problem) = ((SlotCondition)slot.condition, slot.problem.ToString());
            (BackupLoads, GameVersion, Bytes) = (slot.backup_loads != 0, slot.game_version, (long)slot.bytes);
        }

        public string Name { get; }

        public string Path { get; }

        /// <summary>Comes from the backup if the slot's own header cannot be read.</summary>
        public SlotHeader Header { get; }

        public SlotCondition Condition { get; }

        /// <summary>Why it is not sound.</summary>
        public string Problem { get; }

        /// <summary>Whether there is a backup that <see cref="LoadMode.Backup"/> would load.</summary>
        public bool BackupLoads { get; }

        public long GameVersion { get; }

        /// <summary>The size of its file.</summary>
        public long Bytes { get; }
    }
}
