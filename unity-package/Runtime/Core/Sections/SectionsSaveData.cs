#nullable enable

namespace Tally
{
    /// <summary>All of <see cref="World.Sections"/> as one section, for a registry of the game's own making.</summary>
    public sealed class SectionsSaveData : StoreSaveSection
    {
        public const string DataId = "tally.sections";

        public SectionsSaveData(SectionStore store) : base(DataId, store)
        {
        }
    }
}
