#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class WorldFlagsWindow : StoreWindow
    {
        private protected override StoreKind Store => StoreKind.Flags;

        [MenuItem("Tools/Tally/World Flags")]
        public static void Open() => GetWindow<WorldFlagsWindow>("World Flags");
    }
}
