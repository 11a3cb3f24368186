#nullable enable
using Tally.Inspection;
using UnityEditor;

namespace Tally.Editing
{
    public sealed class EffectsWindow : StoreWindow
    {
        private bool _transient;

        [MenuItem("Tools/Tally/Effects")]
        public static void Open() => GetWindow<EffectsWindow>("Effects");

        private protected override World WorldOf(PlaySession session) =>
            _transient && !session.World.IsDisposed ? session.TransientEffects.Mirror().World : session.World;

        private protected override StoreView CreateView(PlaySession session) => new EffectsView(WorldOf(session));

        private protected override void DrawOptions() =>
            _transient = EditorGUILayout.ToggleLeft("Containers with a blank id", _transient);
    }
}
