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
        public readonly double Min;
        public readonly double Max;

        /// <summary>The keys of the attributes that give the bounds instead, or 0.</summary>
        public readonly long MinFrom;
        public readonly long MaxFrom;

        public long Stamp;

        private AttributeRule(tally_plan* given, string id)
        {
            (Key, Id, Stamp) = ((long)given->query.attribute.tag, id, (long)given->stamp);
            (Min, Max, MinFrom, MaxFrom) = BoundsOf(given);
        }

        public static AttributeRule Renew(AttributeRule? former, tally_plan* given)
        {
            var id = given->query.attribute.name.ToString(former?.Id);
            if (former == null || former.Id != id
                || (former.Min, former.Max, former.MinFrom, former.MaxFrom) != BoundsOf(given))
                return new AttributeRule(given, id);
            Atomic.Store(ref former.Stamp, (long)given->stamp);
            return former;
        }

        private static (double, double, long, long) BoundsOf(tally_plan* given) => (
            (given->bounds & TALLY_HAS_MINIMUM) != 0 ? given->minimum : double.NegativeInfinity,
            (given->bounds & TALLY_HAS_MAXIMUM) != 0 ? given->maximum : double.PositiveInfinity,
            (long)given->minimum_attribute, (long)given->maximum_attribute);
    }
}
