#nullable enable
using System.Linq;
using UnityEditor;

namespace Tally.Editing
{
    /// <summary>Applies an edit during play. OnValidate cannot, since Unity forbids resizing a bar there.</summary>
    [CustomEditor(typeof(ValueBinding)), CanEditMultipleObjects]
    internal sealed class ValueBindingInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            if (!DrawDefaultInspector())
                return;
            foreach (var binding in targets.Cast<ValueBinding>())
                binding.Refresh();
        }
    }
}
