#nullable enable
using System;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class World
    {
        /// <summary>Registers the contents of a definitions file, whole or not at all.</summary>
        public void Define(string json)
        {
            fixed (char* pinned = json)
                Define(new tally_text(pinned, json));
        }

        /// <summary>Takes the file's bytes as they are.</summary>
        public void Define(ReadOnlySpan<byte> json)
        {
            fixed (byte* pinned = json)
                Define(new tally_text(pinned, json.Length));
        }

        public void DefineFromFile(string path)
        {
            using var pins = new Pins();
            var text = pins.Text(path);
            Defined(tally_world_define_file(Handle, &text));
        }

        /// <summary>From now on, loads give the saved values of one entity id to another.</summary>
        public void RenameEntity(string from, string to)
        {
            using var pins = new Pins();
            var (former, current) = (pins.Text(from), pins.Text(to));
            Check(tally_world_rename_entity(Handle, &former, &current));
        }

        /// <summary>From now on, loads read one saved flag key as another.</summary>
        public void RenameFlag(string from, string to)
        {
            using var pins = new Pins();
            var (former, current) = (pins.Text(from), pins.Text(to));
            Check(tally_world_rename_flag(Handle, &former, &current));
        }

        private void Define(tally_text json) => Defined(tally_world_define(Handle, &json));

        private void Defined(int status)
        {
            Check(status);
            QuantityNames.Clear();
            Attributes.OnDefined();
            if (Effects.Registered.Count > 0)
                Effects.OnDefined();
            Consumption.Refresh(StoreKind.World);
        }
    }
}
