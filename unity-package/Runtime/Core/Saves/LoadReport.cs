#nullable enable
using System;
using System.Collections.Generic;
using Tally.Native;

namespace Tally
{
    /// <summary>How to load. Join several with <c>|</c>.</summary>
    [Flags]
    public enum LoadMode
    {
        /// <summary>What the save does not mention returns to its default.</summary>
        Replace = 0,

        /// <summary>What the save does not mention stays.</summary>
        Merge = 1,

        /// <summary>Takes a save of a later <see cref="World.GameVersion"/>, which is otherwise refused.</summary>
        LaterGame = 2,

        /// <summary>Loads the backup of a file or a slot.</summary>
        Backup = 4,
    }

    /// <summary>What a load did, in counts of entries.</summary>
    public sealed class LoadReport
    {
        internal unsafe LoadReport(tally_report* report)
        {
            GameVersion = report->game_version;
            (Loaded, Clamped, Renamed) = ((long)report->loaded, (long)report->clamped, (long)report->renamed);
            (Superseded, KeptAside) = ((long)report->superseded, (long)report->kept_aside);
            var notes = new LoadNote[report->note_count];
            for (var i = 0; i < notes.Length; i++)
                notes[i] = new LoadNote(report->notes[i]);
            Notes = notes;
        }

        /// <summary>The game version that the save records; 0 for a section alone.</summary>
        public long GameVersion { get; }

        /// <summary>Includes those that were clamped or renamed.</summary>
        public long Loaded { get; }

        public long Clamped { get; }

        public long Renamed { get; }

        /// <summary>Kept aside, since the save also has them under a later name.</summary>
        public long Superseded { get; }

        /// <summary>Entries whose ids are not registered, and unknown sections. They are saved again.</summary>
        public long KeptAside { get; }

        public IReadOnlyList<LoadNote> Notes { get; }

        public override string ToString() =>
            $"{Loaded} loaded, {Clamped} clamped, {Renamed} renamed, {Superseded} superseded, {KeptAside} kept aside";
    }
}
