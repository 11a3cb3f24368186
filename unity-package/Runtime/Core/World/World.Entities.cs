#nullable enable
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class World
    {
        /// <summary>The key lasts until the entity is removed. Asking for it stores no value.</summary>
        public EntityKey GetEntityKey(string entityId)
        {
            fixed (char* pinned = entityId)
            {
                var name = new tally_text(pinned, entityId);
                ulong key;
                Check(tally_entity_key(Handle, &name, &key));
                return new EntityKey((long)key);
            }
        }

        public string GetEntityId(EntityKey entity)
        {
            tally_string name;
            Check(tally_entity_name(Handle, (ulong)entity.Value, &name));
            return name.Take();
        }

        /// <summary>
        /// Makes the entity's values untouched, and ends its effects. Its key, providers and parent stay.
        /// </summary>
        public void ResetEntity(NameOrKey entity)
        {
            using var reading = Attributes.BeginReading();
            fixed (char* name = entity.Name)
            {
                var target = new tally_ref(entity.Key, name, entity.Name);
                Check(tally_entity_reset(Handle, &target));
            }
        }

        /// <summary>Resets the entity, detaches its providers, combiner, parent and children, and ends its key.</summary>
        public void RemoveEntity(NameOrKey entity)
        {
            using var reading = Attributes.BeginReading();
            fixed (char* name = entity.Name)
            {
                var target = new tally_ref(entity.Key, name, entity.Name);
                Check(tally_entity_remove(Handle, &target));
            }
        }
    }
}
