#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>
    /// The fields of a definition that is being registered. They follow it in a second call, but the first one already
    /// runs observers, so a read from one of those gives them early.
    /// </summary>
    internal sealed class PendingFields : IDisposable
    {
        [ThreadStatic]
        private static PendingFields? _innermost;

        private readonly PendingFields? _outer;
        private readonly DefinedStore _store;
        private readonly string _id;
        private KeyValuePair<string, FlagValue>[] _fields;

        /// <summary>Tries them on a scratch world, so that a bad field refuses its definition whole.</summary>
        public PendingFields(DefinedStore store, string id, IEnumerable<KeyValuePair<string, FlagValue>> fields)
        {
            (_store, _id, _fields) = (store, id, fields.ToArray());
            if (_fields.Length > 0)
            {
                using var scratch = new ConsumptionCounter();
                scratch.Register("scratch");
                scratch.SetFields("scratch", _fields);
            }
            (_outer, _innermost) = (_innermost, this);
        }

        public static void GiveAll()
        {
            for (var pending = _innermost; pending != null; pending = pending._outer)
                pending.Give();
        }

        public void Give()
        {
            var fields = _fields;
            _fields = Array.Empty<KeyValuePair<string, FlagValue>>();
            if (fields.Length > 0)
                _store.SetFields(_id, fields);
        }

        public void Dispose() => _innermost = _outer;
    }
}
