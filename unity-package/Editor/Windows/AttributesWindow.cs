#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class AttributesWindow : StoreWindow
    {
        private protected override StoreKind Store => StoreKind.Attributes;

        [MenuItem("Tools/Tally/Attributes")]
        public static void Open() => GetWindow<AttributesWindow>("Attributes");
    }
}
