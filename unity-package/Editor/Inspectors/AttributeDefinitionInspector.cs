#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    [CustomEditor(typeof(AttributeDefinitionAsset)), CanEditMultipleObjects]
    internal sealed class AttributeDefinitionInspector : DefinitionInspector
    {
    }
}
