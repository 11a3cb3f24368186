#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class LedgerWindow : StoreWindow
    {
        private protected override StoreKind Store => StoreKind.Ledger;

        [MenuItem("Tools/Tally/Ledger")]
        public static void Open() => GetWindow<LedgerWindow>("Ledger");
    }
}
