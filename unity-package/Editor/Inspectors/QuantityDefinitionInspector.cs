#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    [CustomEditor(typeof(QuantityDefinitionAsset)), CanEditMultipleObjects]
    internal sealed class QuantityDefinitionInspector : DefinitionInspector
    {
    }
}
