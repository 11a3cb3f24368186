#nullable enable

namespace Tally
{
    public enum ChangeCause
    {
        Set,
        Add,
        Spend,
        Transfer,

        /// <summary>A slot, an entity, a store or the world was reset, or a flag was unset.</summary>
        Reset,

        /// <summary>The entity was removed.</summary>
        Remove,

        Load,
        Rollback,

        /// <summary>An effect was applied.</summary>
        Apply,

        /// <summary>An effect's time ran out.</summary>
        Expire,

        /// <summary>The game removed an effect.</summary>
        Dispel,

        /// <summary>An effect's ticks added to the value.</summary>
        Tick,

        /// <summary>The base was brought within a bound that had narrowed.</summary>
        Settle,

        /// <summary>A replica took a message from its server.</summary>
        Replicate,
    }

    public enum Direction
    {
        Up,
        Down,
    }
}
