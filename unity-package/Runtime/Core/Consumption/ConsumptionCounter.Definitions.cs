#nullable enable
using System;
using System.Collections.Generic;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class ConsumptionCounter
    {
        /// <summary>The number of resources.</summary>
        public int Count
        {
            get
            {
                uint count;
                World.Check(tally_consumption_read_all(Handle, null, null, 0, &count));
                return (int)count;
            }
        }

        /// <summary>A new list of the ids, in the order of the arrays.</summary>
        public IReadOnlyList<string> Registered
        {
            get
            {
                tally_list list;
                World.Check(tally_consumption_registered(Handle, &list));
                return list.TakeItems();
            }
        }

        public ConsumptionSettings Settings
        {
            get
            {
                tally_consumption_settings read;
                World.Check(tally_consumption_describe(Handle, &read));
                return new((SmoothingRule)read.rule, (int)read.ticks_per_day, (int)read.updates_per_day, read.blend);
            }
            set
            {
                // The library would take a zero for "the default", and a negative count for a huge one.
                if (value.TicksPerDay <= 0 || value.UpdatesPerDay <= 0 || value.Blend == 0)
                    throw new ArgumentException("Ticks per day, updates per day and the blend must be above 0.");
                var settings = new tally_consumption_settings
                {
                    size = (uint)sizeof(tally_consumption_settings),
                    rule = (uint)value.Rule,
                    ticks_per_day = (uint)value.TicksPerDay,
                    updates_per_day = (uint)value.UpdatesPerDay,
                    blend = value.Blend,
                };
                World.Check(tally_consumption_configure(Handle, &settings));
            }
        }

        /// <summary>Adds a resource at the next index, or replaces its definition in place.</summary>
        public ResourceKey Register(string id, params string[] formerIds)
        {
            using var pins = new Pins();
            var definition = new tally_resource_definition
            {
                size = (uint)sizeof(tally_resource_definition),
                name = pins.Text(id),
                former_ids = pins.Texts(formerIds, out var count),
                former_id_count = count,
            };
            ulong key;
            World.Check(tally_consumption_define(Handle, &definition, &key));
            Refresh(Kind);
            return new ResourceKey((long)key);
        }

        public bool IsRegistered(string id) => Knows(id ?? "");

        public ResourceKey GetKey(string id) => new(KeyOfRegistered(id));
    }
}
