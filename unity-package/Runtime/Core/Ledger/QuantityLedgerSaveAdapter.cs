#nullable enable
using System;

namespace Tally
{
    /// <summary>
    /// The ledger's save section. A restore raises a change, with the cause <see cref="ChangeCause.Load"/>, for each
    /// value that moved.
    /// </summary>
    public sealed class QuantityLedgerSaveAdapter : StoreSaveSection
    {
        public const string CanonicalPackageId = "com.zoa.quantities";
        public const int Schema = 1;

        private readonly LedgerMirror? _mirror;

        public QuantityLedgerSaveAdapter(IQuantityLedger ledger)
            : this(ledger ?? throw new ArgumentNullException(nameof(ledger)), LedgerMirror.IfWorldless(ledger))
        {
        }

        private QuantityLedgerSaveAdapter(IQuantityLedger ledger, LedgerMirror? mirror)
            : base(CanonicalPackageId, mirror?.Copy ?? ledger.World.Ledger) => _mirror = mirror;

        internal override bool IsCopy => _mirror != null;

        public static QuantityLedgerSaveAdapter RegisterWith(ISaveOwnershipRegistry registry, IQuantityLedger ledger)
        {
            var adapter = new QuantityLedgerSaveAdapter(ledger);
            (registry ?? throw new ArgumentNullException(nameof(registry))).Register(adapter);
            return adapter;
        }

        private protected override void BeforeUse() => _mirror?.Pull();

        private protected override void AfterReplacing() => _mirror?.Push();
    }
}
