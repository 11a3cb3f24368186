#nullable enable
using Tally.Native;

namespace Tally
{
    /// <summary>One thing that would stop a definitions file from being registered.</summary>
    public sealed class DefinitionMistake
    {
        internal DefinitionMistake(tally_mistake native)
        {
            (List, Id, Field) = (native.list.ToString(), native.name.ToString(), native.field.ToString());
            Entry = native.entry < 0 ? null : native.entry;
            Line = native.line == 0 ? null : (int)native.line;
            (Cause, Message) = (native.cause.ToString(), native.message.ToString());
        }

        /// <summary>Such as "quantities". Empty for the file as a whole.</summary>
        public string List { get; }

        /// <summary>The position in that list, from 0.</summary>
        public int? Entry { get; }

        public string Id { get; }

        /// <summary>As JSON spells it, such as "max" or "fields.weight". Empty for the entry as a whole.</summary>
        public string Field { get; }

        /// <summary>From 1. In a table it is the row.</summary>
        public int? Line { get; }

        /// <summary>What is wrong, with no position in it.</summary>
        public string Cause { get; }

        /// <summary>The cause with its line or, in a table, its row, column and text.</summary>
        public string Message { get; }

        public override string ToString() => Message;
    }
}
