#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The flags' everyday calls. A repeated read by name makes no call to the library, and a write makes one.
    /// </summary>
    internal sealed unsafe class FlagTable : NameTable<KnownFlag>
    {
        private const int ShortString = 256;

        private readonly World _world;

        // Stands in for a flag that the table lacks, and is never written.
        private readonly KnownFlag _unknown = new("", null);

        // Set before the first flag is added.
        private long* _everything;

        public FlagTable(World world) => _world = world;

        /// <summary>Reads all but a string's text. A name that no write would take reads as unset.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public FlagKind Peek(string? name, out long bits)
        {
            var known = Find(name);
            if (known != null)
            {
                var stamp = Atomic.Load(ref known.Memo.Stamp);
                bits = Atomic.Load(ref known.Memo.Bits);
                if (VersionWords.Allow(stamp, known.Word, _everything))
                    return (FlagKind)(stamp & TALLY_STAMP_KIND);
            }
            var read = Read(known, name);
            bits = read.Bits;
            return (FlagKind)(read.Stamp & TALLY_STAMP_KIND);
        }

        /// <summary>Null unless the flag holds a string.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public string? GetText(string? name)
        {
            var known = Find(name);
            if (known != null)
            {
                var stamp = Atomic.Load(ref known.TextStamp);
                var text = Volatile.Read(ref known.Text);
                if (VersionWords.Allow(stamp, known.Word, _everything))
                    return text;
            }
            return Peek(name, out _) == FlagKind.String ? Fetch(name, 0).Text : null;
        }

        /// <summary>Reads the whole value from the library.</summary>
        public FlagValue Fetch(string? name, long key)
        {
            // The stamp is older than the text, so it can only be outdated too soon.
            var known = Find(name);
            var stamp = known == null ? 0 : Atomic.Load(ref known.Memo.Stamp);
            Span<byte> room = stackalloc byte[ShortString];
            while (true)
            {
                fixed (char* pinnedName = name)
                fixed (byte* pinned = room)
                {
                    var flag = new tally_ref(key, pinnedName, name);
                    tally_value value;
                    var status = tally_flag_get(_world.Handle, &flag, &value, pinned, (uint)room.Length);
                    if (status != TALLY_ERROR_SHORT_BUFFER)
                    {
                        if (_world.CheckUnlessBadName(status))
                            return default;
                        if (value.kind != TALLY_VALUE_STRING)
                            return value.ToFlag();
                        var text = value.text.ToString(known?.Text);
                        known?.KeepText(text, stamp);
                        return text;
                    }
                    // Another thread may lengthen the string again before the next try.
                    _world.Check(tally_flag_get(_world.Handle, &flag, &value, null, 0));
                    room = new byte[value.text.length + 1];
                }
            }
        }

        /// <summary>Returns whether that changed anything.</summary>
        [SkipLocalsInit]
        public bool Write(string? name, long key, FlagKind kind, long bits, string? text)
        {
            var known = Find(name);
            var tag = known == null ? key : known.Tag;
            var heardName = name ?? NameOf(key);
            var options = heardName is null ? (uint)kind : (uint)kind | TALLY_WRITE_BRIEFS;
            var held = known ?? _unknown;
            tally_ref flag;
            tally_flag_write rest;
            tally_written written;
            rest.text_stamp = (ulong)Atomic.Load(ref held.TextStamp);
            var oldText = Volatile.Read(ref held.Text);
            int status;
            fixed (char* pinnedName = name, pinnedText = text)
            fixed (Memo* memo = &held.Memo)
            {
                if (text is not null)
                    rest.text = new tally_text(pinnedText, text);
                rest.memo = known == null ? null : Memo.IfAligned(memo);
                tally_ref.Aim(&flag, tag, pinnedName, name);
                status = tally_world_write_flag(_world.Handle, options, &flag, (ulong)bits, &rest, &written);
            }
            if (status != TALLY_OK)
            {
                ThrowUnlessTagEnded(status, known, tag);
                return Write(name, key, kind, bits, text);
            }
            var isChanged = written.outcome == TALLY_WRITTEN_DONE;
            if (isChanged && text is not null)
                known?.KeepText(text, (long)written.bits);
            // Unsetting frees the name.
            if (kind == FlagKind.None && known != null)
                known.Tag = 0;
            if (written.has_turn != 0)
                _world.Calls.Make(&written, heardName!, null, oldText, text);
            if (tag == 0 && kind != FlagKind.None)
                Read(known, name, mayThrow: false);
            GC.KeepAlive(this);
            return isChanged;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private string? NameOf(long key) => _world.FlagNames.Find(key);

        // Not inlined, since a method that calls the library pays for that even when it does not.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private Memo Read(KnownFlag? known, string? name, bool mayThrow = true)
        {
            var isNew = known == null && _world.Versions.AreReady() && name is not null && HasRoom();
            if (known == null && !isNew && !mayThrow)
                return default;
            var tag = known == null ? 0 : known.Tag;
            tally_reading reading;
            int status;
            fixed (char* pinned = name ?? "")
            fixed (Memo* memo = &(known ?? _unknown).Memo)
            {
                var flag = new tally_ref(tag, pinned, name);
                status = tally_world_remember(
                    _world.Handle, TALLY_STORE_FLAGS, null, &flag, known == null ? null : Memo.IfAligned(memo),
                        &reading);
            }
            GC.KeepAlive(this);
            if (status != TALLY_OK)
            {
                if (!mayThrow || status is TALLY_ERROR_INVALID_TEXT or TALLY_ERROR_LIMIT)
                    return default;
                ThrowUnlessTagEnded(status, known, tag);
                return Read(known, name);
            }
            if (isNew)
            {
                _everything = _world.Versions.At(TALLY_WORD_EVERYTHING);
                var added = new KnownFlag(name!, _world.Versions.At(reading.word)) { Tag = (long)reading.tag };
                return Read(Add(added), name, mayThrow);
            }
            if (known != null && tag == 0)
                known.Tag = (long)reading.tag;
            return new Memo { Stamp = (long)reading.value.stamp, Bits = (long)reading.value.bits };
        }
    }
}
