#nullable enable
using System;
using System.Collections.Generic;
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

        /// <summary>
        /// Takes JSON, CSV or TSV. The file's name, with or without its extension, may give a table's store.
        /// </summary>
        public void Define(string name, string contents)
        {
            fixed (char* pinned = contents)
                Define(name, new tally_text(pinned, contents));
        }

        /// <inheritdoc cref="Define(string, string)"/>
        public void Define(string name, ReadOnlySpan<byte> contents)
        {
            fixed (byte* pinned = contents)
                Define(name, new tally_text(pinned, contents.Length));
        }

        /// <summary>Takes JSON, CSV or TSV.</summary>
        public void DefineFromFile(string path)
        {
            using var pins = new Pins();
            var text = pins.Text(path);
            Flags.BeforeDeclaring();
            Defined(tally_world_define_file(Handle, &text));
        }

        /// <summary>Lists all that would stop <see cref="Define(string, string)"/>, and registers nothing.</summary>
        public IReadOnlyList<DefinitionMistake> CheckDefinitions(string name, string contents)
        {
            fixed (char* pinned = contents)
                return CheckDefinitions(name, new tally_text(pinned, contents));
        }

        /// <inheritdoc cref="CheckDefinitions(string, string)"/>
        public IReadOnlyList<DefinitionMistake> CheckDefinitions(string name, ReadOnlySpan<byte> contents)
        {
            fixed (byte* pinned = contents)
                return CheckDefinitions(name, new tally_text(pinned, contents.Length));
        }

        /// <summary>
        /// The registered ids, and the flags and sections that exist, by store and then by id. Each word of
        /// <paramref name="search"/> must be in the id or the display name.
        /// </summary>
        public IReadOnlyList<IdChoice> GetIdChoices(StoreKind store = StoreKind.World, string? search = null)
        {
            using var pins = new Pins();
            var words = pins.Text(search ?? "");
            tally_choices found;
            Check(tally_id_choices(Handle, (uint)store, &words, &found));
            return LentArray.Take(found.buffer, found.choices, found.count, choice => new IdChoice(choice));
        }

        /// <summary>A source file with a constant for each id. The class may have a namespace: "Game.Ids".</summary>
        public string GenerateConstants(SourceLanguage language = SourceLanguage.CSharp, string className = "Ids")
        {
            using var pins = new Pins();
            var name = pins.Text(className ?? "");
            tally_string source;
            Check(tally_id_constants(Handle, (uint)language, &name, &source));
            return source.Take();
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

        private void Define(tally_text json)
        {
            Flags.BeforeDeclaring();
            Defined(tally_world_define(Handle, &json));
        }

        private void Define(string name, tally_text contents)
        {
            using var pins = new Pins();
            var file = pins.Text(name ?? "");
            Flags.BeforeDeclaring();
            Defined(tally_world_define_named(Handle, &file, &contents));
        }

        private DefinitionMistake[] CheckDefinitions(string name, tally_text contents)
        {
            using var pins = new Pins();
            var file = pins.Text(name ?? "");
            tally_mistakes found;
            Check(tally_world_check_definitions(Handle, &file, &contents, &found));
            return LentArray.Take(found.buffer, found.mistakes, found.count, mistake => new DefinitionMistake(mistake));
        }

        private void Defined(int status)
        {
            Check(status);
            // An observer may have ended it.
            if (IsDisposed)
                return;
            QuantityNames.Clear();
            Flags.AfterDefinitionsFile();
            Attributes.OnDefined();
            if (Effects.Registered.Count > 0)
                Effects.OnDefined();
            Consumption.Refresh(StoreKind.World);
        }
    }
}
