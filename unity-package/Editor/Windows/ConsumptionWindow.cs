#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class ConsumptionWindow : StoreWindow
    {
        private protected override StoreKind Store => StoreKind.Consumption;

        [MenuItem("Tools/Tally/Consumption")]
        public static void Open() => GetWindow<ConsumptionWindow>("Consumption");
    }
}
