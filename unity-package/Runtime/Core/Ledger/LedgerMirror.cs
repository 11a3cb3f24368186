#nullable enable
using System;
using System.Linq;

namespace Tally
{
    /// <summary>
    /// Saves a game's own <see cref="IQuantityLedger"/>, which has no world, through a private ledger that reads and
    /// writes the section's format and keeps aside what is not registered.
    /// </summary>
    internal sealed class LedgerMirror
    {
        /// <summary>Never written, so it reads each quantity's initial value.</summary>
        private const string Nobody = "tally.untouched";

        private readonly IQuantityLedger _source;

        private LedgerMirror(IQuantityLedger source) => _source = source;

        public QuantityLedger Copy { get; } = new();

        /// <summary>Null for a ledger that has a world, which saves it.</summary>
        public static LedgerMirror? IfWorldless(IQuantityLedger ledger)
        {
            try
            {
                _ = ledger.World;
                return null;
            }
            catch (NotSupportedException)
            {
                return new LedgerMirror(ledger);
            }
        }

        /// <summary>Also gives the source the kept values of the quantities that it has gained.</summary>
        public void Pull()
        {
            var added = _source.Registered.Where(id => !Copy.IsRegistered(id)).ToList();
            foreach (var id in _source.Registered)
                Copy.Register(new QuantityDefinition(id, _source.Get(Nobody, id)));
            foreach (var (entityId, id, value) in Copy.GetAllTouched())
            {
                if (added.Contains(id) && !_source.GetTouched(entityId).Contains(id))
                    _source.Set(entityId, id, value);
                else
                    Copy.Reset(entityId, id);
            }
            foreach (var (entityId, id, value) in _source.GetAllTouched())
                Copy.Set(entityId, id, value);
        }

        public void Push()
        {
            foreach (var (entityId, id, value) in Copy.GetAllTouched())
                _source.Set(entityId, id, value);
            // This resets what the save lacks, and takes back what handlers paid for the changes above.
            foreach (var (entityId, id, _) in _source.GetAllTouched())
                _source.Set(entityId, id, Copy.Get(entityId, id));
        }
    }
}
