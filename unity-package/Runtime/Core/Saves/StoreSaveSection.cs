#nullable enable
using System;

namespace Tally
{
    /// <summary>One of Tally's stores as a section of the game's own save.</summary>
    public abstract class StoreSaveSection : ISaveSection
    {
        private protected StoreSaveSection(string packageId, WorldStore? store) =>
            (PackageId, Store) = (packageId, store ?? throw new ArgumentNullException(nameof(store)));

        public string PackageId { get; }

        /// <summary>What the latest successful restore did.</summary>
        public LoadReport? LastReport { get; internal set; }

        internal WorldStore Store { get; }

        /// <summary>Whether the store is only a copy of the game's own.</summary>
        internal virtual bool IsCopy => false;

        public string CaptureState()
        {
            BeforeUse();
            return Store.SaveSection();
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
            if (TryLoad(Store.World, payloadJson) is not { } report)
                return false;
            AfterReplacing();
            LastReport = report;
            LogNotes(report);
            return true;
        }

        public void ResetState()
        {
            BeforeUse();
            Store.Clear();
            AfterReplacing();
        }

        internal static StoreSaveSection[] AllOf(World world) => new StoreSaveSection[]
        {
            new QuantityLedgerSaveAdapter(world.Ledger),
            new WorldFlagsSaveData(world.Flags),
            new ConsumptionSaveData(world.Consumption),
            new AttributesSaveData(world.Attributes),
            new EffectsSaveData(world.Effects),
            new SectionsSaveData(world.Sections),
        };

        /// <summary>Logs why a load was refused, and then gives null.</summary>
        internal static LoadReport? TryLoad(Func<LoadReport> load)
        {
            try
            {
                return load();
            }
            catch (Exception exception) when (exception is TallyException or ArgumentException)
            {
                TallyLog.Report(exception);
                return null;
            }
        }

        internal static void LogNotes(LoadReport report)
        {
            foreach (var note in report.Notes)
                TallyLog.Warn(note.Message);
        }

        /// <summary>With <see cref="AfterReplacing"/>, keeps a copied store in step with the game's own.</summary>
        private protected virtual void BeforeUse()
        {
        }

        private protected virtual void AfterReplacing()
        {
        }

        private LoadReport? TryLoad(World world, string payloadJson) =>
            TryLoad(() => world.Load(Store.Kind, payloadJson, LoadMode.Replace));
    }
}
