#nullable enable

namespace Tally
{
    /// <summary>What <see cref="World.GenerateConstants"/> writes.</summary>
    public enum SourceLanguage
    {
        CSharp,
        GdScript,
        Cpp,
    }
}
