#nullable enable
using System.Collections.Generic;

namespace Tally
{
    /// <summary>Gathers named string sections, for a game that has a save system of its own.</summary>
    public interface ISaveOwnershipRegistry
    {
        /// <summary>Claims a section's id. If a load or an earlier owner left a payload, it is restored now.</summary>
        /// <exception cref="System.InvalidOperationException">The id already has an owner.</exception>
        void Register(ISaveSection section);

        /// <summary>
        /// Captures the id's owner one last time, and returns whether there was one. Its payload stays.
        /// </summary>
        bool Unregister(string packageId);

        bool IsRegistered(string packageId);

        /// <summary>Each section's payload by id, including those that have no owner now.</summary>
        IReadOnlyDictionary<string, string> CaptureAll();

        /// <summary>
        /// Restores each section, resets those that have no payload, and holds payloads that have no owner yet.
        /// If a section refuses its payload, nothing changes, the reason is logged and the result is false.
        /// </summary>
        bool RestoreAll(IReadOnlyDictionary<string, string> payloads);
    }
}
