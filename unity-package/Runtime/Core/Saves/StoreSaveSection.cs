#nullable enable
using System;

namespace Tally
{
    /// <summary>One of Tally's stores as a section of the game's own save.</summary>
    public abstract class StoreSaveSection : ISaveSection
    {
        private readonly WorldStore _store;

        private protected StoreSaveSection(string packageId, WorldStore? store) =>
            (PackageId, _store) = (packageId, store ?? throw new ArgumentNullException(nameof(store)));

        public string PackageId { get; }

        /// <summary>What the latest successful restore did.</summary>
        public LoadReport? LastReport { get; private set; }

        public string CaptureState()
        {
            BeforeUse();
            return _store.SaveSection();
        }

        /// <summary>Tries the payload on a scratch world, and logs why it is bad if it is.</summary>
        public bool CanRestore(string payloadJson)
        {
            using var scratch = new World();
            return TryLoad(scratch, payloadJson) != null;
        }

        /// <summary>
        /// Replaces the store's state, and logs what was clamped, renamed or kept aside. A bad payload is logged too,
        /// changes nothing and returns false.
        /// </summary>
        public bool RestoreState(string payloadJson)
        {
            BeforeUse();
            if (TryLoad(_store.World, payloadJson) is not { } report)
                return false;
            AfterReplacing();
            LastReport = report;
            foreach (var note in report.Notes)
                TallyLog.Warn(note.Message);
            return true;
        }

        public void ResetState()
        {
            BeforeUse();
            _store.Clear();
            AfterReplacing();
        }

        /// <summary>These two serve a store that is only a copy of the game's own.</summary>
        private protected virtual void BeforeUse()
        {
        }

        private protected virtual void AfterReplacing()
        {
        }

        private LoadReport? TryLoad(World world, string payloadJson)
        {
            try
            {
                return world.Load(_store.Kind, payloadJson, LoadMode.Replace);
            }
            catch (Exception exception) when (exception is TallyException or ArgumentException)
            {
                TallyLog.Report(exception);
                return null;
            }
        }
    }
}
