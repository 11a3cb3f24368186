#nullable enable
using System.Runtime.CompilerServices;
using Tally.Native;

namespace Tally
{
    /// <summary>One flag that changed. <see cref="Old"/> and <see cref="New"/> box nothing.</summary>
    public readonly struct FlagChange
    {
        /// <summary>A value of <c>default</c> stands for "not set".</summary>
        public FlagChange(string key, FlagValue oldValue, FlagValue newValue, ChangeCause cause = ChangeCause.Set) =>
            (Key, Old, New, Cause) = (key, oldValue, newValue, cause);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal unsafe FlagChange(string key, tally_brief* brief, string? oldText, string? newText)
        {
            Key = key;
            Old = new FlagValue((FlagKind)brief->old_kind, (long)brief->old_bits, oldText);
            New = new FlagValue((FlagKind)brief->new_kind, (long)brief->new_bits, newText);
            Cause = (ChangeCause)brief->cause;
        }

        public string Key { get; }

        /// <summary>The kind that the flag now has or, if it was unset, the kind that it had.</summary>
        public FlagKind Kind => New.Kind == FlagKind.None ? Old.Kind : New.Kind;

        public FlagValue Old { get; }

        public FlagValue New { get; }

        /// <summary>Null when the flag was first set.</summary>
        public object? OldValue => Old.Boxed;

        /// <summary>Null when the flag was unset.</summary>
        public object? NewValue => New.Boxed;

        public ChangeCause Cause { get; }
    }
}
