#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    public unsafe partial class WorldFlagStore
    {
        // Counts the calls that may have declared a flag. At 0 no flag has a default, so any flag with a value is set.
        private int _declarers;

        private bool MayHaveDeclarations => Volatile.Read(ref _declarers) != 0;

        /// <summary>
        /// Gives a flag a kind and a default, or replaces its declaration. A value that it already has is converted if
        /// that is exact, and otherwise kept aside.
        /// </summary>
        public void Declare(FlagDefinition definition)
        {
            _ = definition ?? throw new ArgumentNullException(nameof(definition));
            using var pins = new Pins();
            var native = new tally_flag_definition
            {
                size = (uint)sizeof(tally_flag_definition),
                name = pins.Text(definition.Key),
                default_value = pins.Value(definition.DefaultValue),
                description = pins.Text(definition.Description),
                former_keys = pins.Texts(definition.FormerKeys, out var formerKeys),
                former_key_count = formerKeys,
                fields = pins.Fields(definition.Fields, out var fields),
                field_count = fields,
            };
            BeforeDeclaring();
            World.Check(tally_flag_define(Handle, &native));
        }

        public bool IsDeclared(string? key)
        {
            using var pins = new Pins();
            var flag = pins.Ref(key ?? "");
            uint isDeclared;
            return !World.CheckUnlessBadName(tally_flag_is_declared(Handle, &flag, &isDeclared)) && isDeclared != 0;
        }

        public FlagDefinition GetDefinition(string key)
        {
            using var pins = new Pins();
            var flag = pins.Ref(key);
            tally_flag_definition read;
            ulong buffer;
            World.Check(tally_flag_describe(Handle, &flag, &read, &buffer));
            using var owner = new Lent(buffer);
            var definition = new FlagDefinition(read.name.ToString(), read.default_value.ToFlag())
            {
                Description = read.description.ToString(),
                FormerKeys = tally_text.ToStrings(read.former_keys, read.former_key_count),
            };
            CopyFields(key, definition.Fields);
            return definition;
        }

        /// <summary>The declared flags, set or not, with what each reads, in order of declaring.</summary>
        public IReadOnlyList<KeyValuePair<string, FlagValue>> GetDeclared(string? prefix = null) =>
            Select(prefix, TALLY_SELECT_DECLARED);

        /// <summary>While it is on, a write to an undeclared flag throws. Loads still keep such flags.</summary>
        public void SetDeclaredOnly(bool isOn) => World.Check(tally_flag_set_declared_only(Handle, isOn ? 1u : 0));

        /// <summary>Comes first, because observers run within the call that declares.</summary>
        internal void BeforeDeclaring() => Interlocked.Increment(ref _declarers);

        /// <summary>Lets <see cref="Has"/> answer from memory again if a file declared nothing.</summary>
        internal void AfterDefinitionsFile()
        {
            if (GetDeclared().Count == 0)
                Interlocked.Decrement(ref _declarers);
        }

        private bool IsStored(string? key)
        {
            fixed (char* pinned = key)
            {
                var flag = new tally_ref(0, pinned, key);
                uint isSet;
                World.Check(tally_flag_is_set(Handle, &flag, &isSet));
                return isSet != 0;
            }
        }
    }
}
