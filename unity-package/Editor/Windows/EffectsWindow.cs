#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class EffectsWindow : StoreWindow
    {
        private bool _transient;

        private protected override StoreKind Store => StoreKind.Effects;

        [MenuItem("Tools/Tally/Effects")]
        public static void Open() => GetWindow<EffectsWindow>("Effects");

        private protected override World WorldOf(PlaySession session) =>
            _transient ? session.TransientEffects.Mirror().World : session.World;

        private protected override void DrawOptions() =>
            _transient = EditorGUILayout.ToggleLeft("Containers with a blank id", _transient);
    }
}
