#nullable enable
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>What the library said of one attribute, for all entities. Only its stamp ever changes.</summary>
    internal sealed unsafe class AttributeRule
    {
        public readonly long Key;
        public readonly string Id;
        public readonly bool HasFixedBounds;
        public readonly double Min;
        public readonly double Max;
        public long Stamp;

        private AttributeRule(tally_plan* given, string id)
        {
            (Key, Id, Stamp) = ((long)given->query.attribute.tag, id, (long)given->stamp);
            (HasFixedBounds, Min, Max) = BoundsOf(given);
        }

        public static AttributeRule Renew(AttributeRule? former, tally_plan* given)
        {
            var id = given->query.attribute.name.ToString(former?.Id);
            if (former == null || former.Id != id || (former.HasFixedBounds, former.Min, former.Max) != BoundsOf(given))
                return new AttributeRule(given, id);
            Atomic.Store(ref former.Stamp, (long)given->stamp);
            return former;
        }

        private static (bool, double, double) BoundsOf(tally_plan* given) => (
            given->has_fixed_bounds != 0,
            (given->bounds & TALLY_HAS_MINIMUM) != 0 ? given->minimum : double.NegativeInfinity,
            (given->bounds & TALLY_HAS_MAXIMUM) != 0 ? given->maximum : double.PositiveInfinity);
    }
}
