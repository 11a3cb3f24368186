#nullable enable
using System.Runtime.CompilerServices;
using Tally.Native;

namespace Tally
{
    /// <summary>One flag that changed. <see cref="Old"/> and <see cref="New"/> box nothing.</summary>
    public readonly struct FlagChange
    {
        // Flat, and in whole words: Mono is slow to copy a struct within a struct, or a field that is narrower.
        private readonly string? _oldText;
        private readonly string? _newText;
        private readonly long _oldBits;
        private readonly long _newBits;
        private readonly long _kindsAndCause;

        /// <summary>A value of <c>default</c> stands for "not set".</summary>
        public FlagChange(string key, FlagValue oldValue, FlagValue newValue, ChangeCause cause = ChangeCause.Set)
        {
            (Key, _oldText, _newText) = (key, oldValue.Text, newValue.Text);
            (_oldBits, _newBits) = (oldValue.Bits, newValue.Bits);
            _kindsAndCause = (long)oldValue.Kind | (long)newValue.Kind << 8 | (long)cause << 16;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal unsafe FlagChange(string key, tally_brief* brief, string? oldText, string? newText)
        {
            Key = key;
            _oldText = oldText;
            _newText = newText;
            _oldBits = (long)brief->old_bits;
            _newBits = (long)brief->new_bits;
            _kindsAndCause = brief->old_kind | brief->new_kind << 8 | brief->cause << 16;
        }

        public string Key { get; }

        /// <summary>The kind that the flag now has or, if it was unset, the kind that it had.</summary>
        public FlagKind Kind => New.Kind == FlagKind.None ? Old.Kind : New.Kind;

        public FlagValue Old
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => new((FlagKind)(byte)_kindsAndCause, _oldBits, _oldText);
        }

        public FlagValue New
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => new((FlagKind)(byte)(_kindsAndCause >> 8), _newBits, _newText);
        }

        /// <summary>Null when the flag was first set.</summary>
        public object? OldValue => Old.Boxed;

        /// <summary>Null when the flag was unset.</summary>
        public object? NewValue => New.Boxed;

        public ChangeCause Cause => (ChangeCause)(_kindsAndCause >> 16);
    }
}
