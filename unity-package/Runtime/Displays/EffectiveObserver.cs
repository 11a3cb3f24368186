#nullable enable
using System;

namespace Tally
{
    /// <summary>Observes an effective value. That has no event, so <see cref="Poll"/> must run each frame.</summary>
    internal sealed class EffectiveObserver : IDisposable
    {
        private readonly AttributeStore _store;
        private readonly string _entity;
        private readonly string _id;
        private readonly Action<FlagValue> _hear;
        private readonly IDisposable _base;
        private bool _isRegistered;
        private float? _heard;
        private string? _failure;

        public EffectiveObserver(AttributeStore store, string entity, string id, Action<FlagValue> hear)
        {
            (_store, _entity, _id, _hear) = (store, entity, id, hear);
            _base = store.ObserveBase(entity, id, _ =>
            {
                _isRegistered = true;
                Poll();
            });
        }

        public bool HasEnded { get; private set; }

        public void Poll()
        {
            if (_isRegistered && !HasEnded && Read() is { } value && value != _heard)
                _hear((_heard = value).Value);
        }

        public void Dispose()
        {
            HasEnded = true;
            _base.Dispose();
        }

        /// <summary>A failure, such as a missing combiner, is logged once and not in every frame.</summary>
        private float? Read()
        {
            try
            {
                var value = _store.GetEffective(_entity, _id);
                _failure = null;
                return value;
            }
            catch (TallyException failure)
            {
                if (_failure != failure.Message)
                    TallyLog.Error(failure);
                _failure = failure.Message;
                return null;
            }
        }
    }
}
