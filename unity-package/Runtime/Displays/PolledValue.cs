#nullable enable
using System;

namespace Tally
{
    /// <summary>Observes a value that has no event, so <see cref="Poll"/> must run each frame.</summary>
    internal sealed class PolledValue : IDisposable
    {
        private readonly Func<FlagValue?> _read;
        private readonly Action<FlagValue> _hear;
        private IDisposable? _trigger;
        private FlagValue? _heard;
        private string? _failure;

        /// <summary>The read gives null while its id is not registered.</summary>
        private PolledValue(Func<FlagValue?> read, Action<FlagValue> hear) => (_read, _hear) = (read, hear);

        public bool HasEnded { get; private set; }

        public static PolledValue OfAttribute(AttributeStore store, string entity, string id, Action<FlagValue> hear)
        {
            var polled = new PolledValue(
                () => store.IsRegistered(id) ? store.GetEffective(entity, id) : default(FlagValue?), hear);
            // A write to the base need not wait for the frame's end.
            polled._trigger = store.ObserveBase(entity, id, _ => polled.Poll());
            return polled;
        }

        public static PolledValue OfEffect(World world, string entity, string id, bool timeLeft, Action<FlagValue> hear)
        {
            var polled = new PolledValue(Read, hear);
            polled.Poll();
            return polled;

            FlagValue? Read()
            {
                var store = PlaySession.Current.EffectsOf(world);
                return !store.IsRegistered(id) ? default(FlagValue?)
                    : timeLeft ? store.Remaining(entity, id)
                    : (FlagValue)store.Stacks(entity, id);
            }
        }

        public void Poll()
        {
            if (!HasEnded && TryRead() is { } value && value != _heard)
                _hear((_heard = value).Value);
        }

        public void Dispose()
        {
            HasEnded = true;
            _trigger?.Dispose();
        }

        /// <summary>A failure, such as a missing combiner, is logged once and not in every frame.</summary>
        private FlagValue? TryRead()
        {
            try
            {
                var value = _read();
                _failure = null;
                return value;
            }
            catch (Exception failure) when (failure is TallyException or ArgumentException)
            {
                if (_failure != failure.Message)
                    TallyLog.Error(failure);
                _failure = failure.Message;
                return null;
            }
        }
    }
}
