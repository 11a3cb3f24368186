#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>The latest change of one value for one cause. A load, rollback or reset has no id.</summary>
    public sealed class RecentChange
    {
        internal RecentChange(tally_recent native)
        {
            Store = (StoreKind)native.store;
            EntityId = native.entity.ToString();
            Id = native.item.ToString();
            Label = native.label.ToString();
            OldText = native.old_text.ToString();
            NewText = native.new_text.ToString();
            Cause = native.cause.ToString();
            Count = (long)native.count;
            Time = native.time;
        }

        public StoreKind Store { get; }

        /// <summary>Empty in a store that has no entities.</summary>
        public string EntityId { get; }

        public string Id { get; }

        /// <summary>Such as "player / gold", with control characters escaped.</summary>
        public string Label { get; }

        public string OldText { get; }

        public string NewText { get; }

        /// <summary>Empty in a store that has no events.</summary>
        public string Cause { get; }

        /// <summary>How many such changes it stands for.</summary>
        public long Count { get; }

        /// <summary>The time that was given to the first look after the change.</summary>
        public double Time { get; }
    }
}
