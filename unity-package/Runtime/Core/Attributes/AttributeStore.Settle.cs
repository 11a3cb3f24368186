#nullable enable
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class AttributeStore
    {
        /// <summary>
        /// Clamps the bases of the entity and its descendants to their present bounds, with their events. Call it
        /// when a provider stops raising a bound; an effect that ends does so by itself.
        /// </summary>
        public void Settle(NameOrKey entity)
        {
            using var reading = BeginReading();
            fixed (char* name = entity.Name)
            {
                var target = new tally_ref(entity.Key, name, entity.Name);
                World.Check(tally_attribute_settle(Handle, &target));
            }
        }
    }
}
