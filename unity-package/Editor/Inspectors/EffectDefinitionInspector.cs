#nullable enable
using Tally.Inspection;
using UnityEditor;

namespace Tally.Editing
{
    [CustomEditor(typeof(EffectDefinitionAsset)), CanEditMultipleObjects]
    internal sealed class EffectDefinitionInspector : DefinitionInspector<EffectDefinitionAsset>
    {
        protected override string RefusalOf(EffectDefinitionAsset asset) => Refusal.Of(asset.ToDefinition());
    }
}
