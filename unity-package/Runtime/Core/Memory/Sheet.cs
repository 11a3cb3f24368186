#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The everyday calls of the ledger or of attributes, on the bits of their values. A repeated read by name makes no
    /// call to the library, and a write makes one. An id is always given by its key.
    /// </summary>
    internal sealed unsafe class Sheet : NameTable<KnownEntity>
    {
        /// <summary>Past this only a read adds a name, so that filling a large world costs no memory here.</summary>
        private const int MostNamesFromWrites = 4096;

        // Stands in for an entity that the table lacks, and is never written.
        private static readonly KnownEntity Unknown = new("", null);

        private readonly World _world;
        private readonly ulong _handle;
        private readonly HandlerCalls _calls;
        private readonly uint _store;

        public Sheet(World world, StoreKind store) =>
            (_world, _handle, _calls, _store) = (world, world.Handle, world.Calls, (uint)store);

        /// <summary>The word that outdates everything. It is set before the first entity is added.</summary>
        public long* Everything { get; private set; }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long Get(string? name, long id)
        {
            var known = Find(name);
            return known != null && known.TryRecall(Tag.Index(id), Everything, out var bits)
                ? bits
                : Read(known, name, id);
        }

        /// <summary>False for a name that no write would take.</summary>
        public bool TryGet(string name, long id, out long bits)
        {
            if ((Find(name) ?? Learn(null, name)) != null)
            {
                bits = Get(name, id);
                return true;
            }
            var reading = default(tally_reading);
            var isValid = !_world.CheckUnlessBadName(Remember(name, 0, id, null, &reading));
            bits = (long)reading.value.bits;
            return isValid;
        }

        /// <summary>
        /// Returns a TALLY_WRITTEN_ constant. Handlers get <paramref name="spelt"/> as the id, if it is known.
        /// </summary>
        [SkipLocalsInit]
        public uint Write(uint verb, string? name, long key, long id, object? spelt, ref long bits)
        {
            var known = Find(name);
            var tag = known == null ? key : known.Tag;
            var heardName = name ?? NameOf(key);
            var options = heardName is null || spelt == null ? verb : verb | TALLY_WRITE_BRIEFS;
            tally_ref who;
            tally_written written;
            int status;
            fixed (char* pinned = name)
            {
                tally_ref.Aim(&who, tag, pinned, name);
                status = tally_world_write(_handle, options, &who, (ulong)id, (ulong)bits, &written);
                while (status == TALLY_OK && written.outcome == TALLY_WRITTEN_NEEDS_BOUNDS)
                    status = WriteWithinBounds(options, name, key, &who, id, bits, &written);
            }
            if (status != TALLY_OK)
            {
                ThrowUnlessTagEnded(status, known, tag);
                return Write(verb, name, key, id, spelt, ref bits);
            }
            bits = (long)written.bits;
            if (written.has_turn != 0)
                _calls.Make(&written, heardName!, spelt, null, null);
            if (tag == 0)
                LearnFromWrite(known, name);
            GC.KeepAlive(this);
            return written.outcome;
        }

        [SkipLocalsInit]
        public bool Transfer(string? from, long fromKey, string? to, long toKey, long id, object? spelt, long amount)
        {
            KnownEntity? payer = Find(from), payee = Find(to);
            long payerTag = payer == null ? fromKey : payer.Tag, payeeTag = payee == null ? toKey : payee.Tag;
            string? payerName = from ?? NameOf(fromKey), payeeName = to ?? NameOf(toKey);
            var options = payerName is null || payeeName is null || spelt == null ? 0 : TALLY_WRITE_BRIEFS;
            Parties who;
            tally_written written;
            tally_brief ofPayee;
            int status;
            fixed (char* pinnedFrom = from, pinnedTo = to)
            {
                tally_ref.Aim(&who.Payer, payerTag, pinnedFrom, from);
                tally_ref.Aim(&who.Payee, payeeTag, pinnedTo, to);
                status = tally_world_write_transfer(
                    _handle, options, &who.Payer, (ulong)id, amount, &written, &ofPayee);
            }
            if (status != TALLY_OK)
            {
                var usesPayersTag = payer != null && payerTag != 0;
                ThrowUnlessTagEnded(status, usesPayersTag ? payer : payee, usesPayersTag ? payerTag : payeeTag);
                return Transfer(from, fromKey, to, toKey, id, spelt, amount);
            }
            if (written.has_turn != 0)
                _calls.Make(&written, payerName!, spelt, null, null, &ofPayee, payeeName);
            if (payerTag == 0)
                LearnFromWrite(payer, from);
            if (payeeTag == 0)
                LearnFromWrite(payee, to);
            GC.KeepAlive(this);
            return written.outcome == TALLY_WRITTEN_DONE;
        }

        /// <summary>Reads the attributes that the library has named as a base's bounds, and tries again.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        private int WriteWithinBounds(
            uint options, string? name, long key, tally_ref* who, long id, long bits, tally_written* written)
        {
            double Read(ulong bound) =>
                bound == 0 ? double.NaN : _world.Attributes.Effective.Get(name, key, (long)bound);

            var bounds = stackalloc double[] { Read(written->change.old_bits), Read(written->change.new_bits) };
            return tally_world_write_within(
                _handle, options, who, (ulong)id, BitConverter.Int64BitsToDouble(bits), bounds, written);
        }

        // Not inlined, or Mono gives it the registers that a write by name needs.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private string? NameOf(long key) => _world.EntityNames.Find(key);

        // Not inlined, since a method that calls the library pays for that even when it does not.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private long Read(KnownEntity? known, string? name, long id)
        {
            known ??= Learn(null, name);
            var tag = known == null ? 0 : known.Tag;
            tally_reading reading;
            int status;
            fixed (Memo* row = &(known ?? Unknown).Row)
                status = Remember(name, tag, id, known == null ? null : Memo.IfAligned(row), &reading);
            if (status != TALLY_OK)
            {
                ThrowUnlessTagEnded(status, known, tag);
                return Read(known, name, id);
            }
            if (known != null && tag == 0)
                known.Tag = (long)reading.tag;
            return (long)reading.value.bits;
        }

        public void LearnFromWrite(KnownEntity? known, string? name)
        {
            if (known != null || Count < MostNamesFromWrites)
                Learn(known, name);
        }

        /// <summary>Finds a name's tag, and adds the name if it may. It never throws.</summary>
        private KnownEntity? Learn(KnownEntity? known, string? name)
        {
            tally_reading reading;
            var isWanted = known != null || (_world.Versions.AreReady() && name is not null && HasRoom());
            if (!isWanted || Remember(name, 0, 0, null, &reading) != TALLY_OK)
                return null;
            Everything = _world.Versions.At(TALLY_WORD_EVERYTHING);
            known ??= Add(new KnownEntity(name!, _world.Versions.At(reading.word)) { Tag = (long)reading.tag });
            known.Tag = (long)reading.tag;
            return known;
        }

        private int Remember(string? name, long tag, long id, tally_memo* memo, tally_reading* reading)
        {
            fixed (char* pinned = name)
            {
                tally_ref who = new(tag, pinned, name), what = new(id, null, null);
                var status = tally_world_remember(_handle, _store, &who, id == 0 ? null : &what, memo, reading);
                GC.KeepAlive(this);
                return status;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct Parties
        {
            public tally_ref Payer;
            public tally_ref Payee;
        }
    }
}
