#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    public sealed class AttributesWindow : StoreWindow
    {
        private bool _transient;
        private bool _effective;

        private protected override StoreKind Store => StoreKind.Attributes;

        private protected override bool ShowsEffective => _effective;

        [MenuItem("Tools/Tally/Attributes")]
        public static void Open() => GetWindow<AttributesWindow>("Attributes");

        private protected override World WorldOf(PlaySession session) =>
            _transient ? session.Entities.Transient : session.World;

        private protected override void DrawOptions()
        {
            _transient = EditorGUILayout.ToggleLeft("Containers with a blank id", _transient);
            _effective = EditorGUILayout.ToggleLeft("Effective values, which runs providers", _effective);
        }
    }
}
