#nullable enable

namespace Tally
{
    /// <summary>The effects' save section, which holds each with its remaining time.</summary>
    public sealed class EffectsSaveData : StoreSaveSection
    {
        public const string DataId = "tally.effects";

        public EffectsSaveData(EffectStore store) : base(DataId, store)
        {
        }
    }
}
