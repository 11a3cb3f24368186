#nullable enable

namespace Tally
{
    /// <summary>One owner's part of a save, as text.</summary>
    public interface ISaveSection
    {
        /// <summary>The name that the section is saved under.</summary>
        string PackageId { get; }

        string CaptureState();

        /// <summary>Asked of every section before any is restored, so that a damaged save changes nothing.</summary>
        bool CanRestore(string payloadJson) => true;

        /// <summary>Replaces the owner's state. Returns false, having changed nothing, on a bad payload.</summary>
        bool RestoreState(string payloadJson);

        /// <summary>Returns the owner to its defaults, for a new game or a save that lacks this section.</summary>
        void ResetState();
    }
}
