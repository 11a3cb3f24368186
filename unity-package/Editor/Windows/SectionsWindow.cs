#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class SectionsWindow : StoreWindow
    {
        private protected override StoreKind Store => StoreKind.Sections;

        [MenuItem("Tools/Tally/Sections")]
        public static void Open() => GetWindow<SectionsWindow>("Sections");
    }
}
