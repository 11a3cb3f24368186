#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class EffectsWindow : StoreWindow
    {
        private protected override StoreKind Store => StoreKind.Effects;

        [MenuItem("Tools/Tally/Effects")]
        public static void Open() => GetWindow<EffectsWindow>("Effects");
    }
}
