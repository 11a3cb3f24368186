#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>An effect on an entity, as it was when it was listed.</summary>
    public readonly struct ActiveEffect
    {
        internal ActiveEffect(tally_active_effect native)
        {
            (EntityId, Id) = (native.entity.name.ToString(), native.effect.name.ToString());
            (Stacks, Remaining) = ((int)native.status.stacks, native.status.remaining);
            (UntilTick, Source, Scale) = (native.status.until_tick, native.source.ToString(), native.scale);
        }

        public string EntityId { get; }

        public string Id { get; }

        public int Stacks { get; }

        /// <summary>Infinity if it lasts until it is removed.</summary>
        public double Remaining { get; }

        /// <summary>Infinity if it does not tick.</summary>
        public double UntilTick { get; }

        /// <summary>The source of the newest stack, or empty.</summary>
        public string Source { get; }

        /// <summary>The scale of the newest stack.</summary>
        public double Scale { get; }
    }
}
