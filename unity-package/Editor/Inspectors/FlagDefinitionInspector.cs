#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    [CustomEditor(typeof(FlagDefinitionAsset)), CanEditMultipleObjects]
    internal sealed class FlagDefinitionInspector : DefinitionInspector
    {
    }
}
