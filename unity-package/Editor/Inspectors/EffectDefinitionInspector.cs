#nullable enable
using UnityEditor;

namespace Tally.Editing
{
    [CustomEditor(typeof(EffectDefinitionAsset)), CanEditMultipleObjects]
    internal sealed class EffectDefinitionInspector : DefinitionInspector
    {
    }
}
