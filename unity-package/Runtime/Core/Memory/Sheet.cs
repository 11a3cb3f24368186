#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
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
        /// <summary>32 MB. Further values are read from the library each time.</summary>
        private const int MostMemos = 1 << 21;

        /// <summary>Up to this many columns that other entities use get a memo in advance.</summary>
        private const int ExpectedColumns = 16;

        /// <summary>Past this only a read adds a name, so that filling a large world costs no memory here.</summary>
        private const int MostNamesFromWrites = 4096;

        private readonly World _world;
        private readonly uint _store;
        private int _memosLeft = MostMemos;
        private int _columnsRead;

        public Sheet(World world, StoreKind store) => (_world, _store) = (world, (uint)store);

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
            if ((Find(name) ?? Learn(null, name, id)) != null)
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
            var memos = known?.Memos;
            var heardName = name ?? _world.EntityNames.Find(key);
            known?.Warm(Tag.Index(id));
            tally_write write;
            tally_written written;
            int status;
            fixed (char* pinned = name)
            fixed (Memo* row = memos)
            {
                write.verb = verb;
                write.options = heardName is null || spelt == null ? 0 : TALLY_WRITE_BRIEFS;
                write.bits = (ulong)bits;
                write.memo = MemoOf(row, memos, id);
                tally_ref.Aim(&write.entity, tag, pinned, name);
                tally_ref.Aim(&write.item, id, null, null);
                status = tally_world_write(_world.Handle, &write, &written);
            }
            if (status != TALLY_OK)
            {
                ThrowUnlessTagEnded(status, known, tag);
                return Write(verb, name, key, id, spelt, ref bits);
            }
            if (written.outcome != TALLY_WRITTEN_NEEDS_BOUNDS)
                bits = (long)written.bits;
            if (written.has_turn != 0)
                _world.Calls.Make(&written, heardName!, null, spelt, null, null);
            if (tag == 0 && IsWorthLearning(known))
                Learn(known, name, id);
            GC.KeepAlive(this);
            return written.outcome;
        }

        [SkipLocalsInit]
        public bool Transfer(string? from, long fromKey, string? to, long toKey, long id, object? spelt, long amount)
        {
            KnownEntity? payer = Find(from), payee = Find(to);
            long payerTag = payer == null ? fromKey : payer.Tag, payeeTag = payee == null ? toKey : payee.Tag;
            Memo[]? payerMemos = payer?.Memos, payeeMemos = payee?.Memos;
            string? payerName = from ?? _world.EntityNames.Find(fromKey),
                payeeName = to ?? _world.EntityNames.Find(toKey);
            payer?.Warm(Tag.Index(id));
            payee?.Warm(Tag.Index(id));
            tally_write write;
            tally_written written;
            int status;
            fixed (char* pinnedFrom = from, pinnedTo = to)
            fixed (Memo* payerRow = payerMemos, payeeRow = payeeMemos)
            {
                write.verb = TALLY_STEP_TRANSFER;
                write.options = payerName is null || payeeName is null || spelt == null ? 0 : TALLY_WRITE_BRIEFS;
                write.bits = (ulong)amount;
                write.memo = MemoOf(payerRow, payerMemos, id);
                write.payee_memo = MemoOf(payeeRow, payeeMemos, id);
                tally_ref.Aim(&write.entity, payerTag, pinnedFrom, from);
                tally_ref.Aim(&write.payee, payeeTag, pinnedTo, to);
                tally_ref.Aim(&write.item, id, null, null);
                status = tally_world_write(_world.Handle, &write, &written);
            }
            if (status != TALLY_OK)
            {
                var usesPayersTag = payer != null && payerTag != 0;
                ThrowUnlessTagEnded(status, usesPayersTag ? payer : payee, usesPayersTag ? payerTag : payeeTag);
                return Transfer(from, fromKey, to, toKey, id, spelt, amount);
            }
            if (written.has_turn != 0)
                _world.Calls.Make(&written, payerName!, payeeName, spelt, null, null);
            if (payerTag == 0 && IsWorthLearning(payer))
                Learn(payer, from, id);
            if (payeeTag == 0 && IsWorthLearning(payee))
                Learn(payee, to, id);
            GC.KeepAlive(this);
            return written.outcome == TALLY_WRITTEN_DONE;
        }

        protected override void OnRefilled(List<KnownEntity> kept) =>
            Volatile.Write(ref _memosLeft, MostMemos - kept.Sum(known => known.Memos.Length));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static tally_memo* MemoOf(Memo* row, Memo[]? memos, long id) =>
            memos != null && Tag.Index(id) < memos.Length ? Memo.IfAligned(row + Tag.Index(id)) : null;

        // Not inlined, since a method that calls the library pays for that even when it does not.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private long Read(KnownEntity? known, string? name, long id)
        {
            known ??= Learn(null, name, id);
            var tag = known == null ? 0 : known.Tag;
            var memos = known == null ? null : MemosFor(known, Tag.Index(id));
            tally_reading reading;
            int status;
            fixed (Memo* row = memos)
                status = Remember(name, tag, id, MemoOf(row, memos, id), &reading);
            if (status != TALLY_OK)
            {
                ThrowUnlessTagEnded(status, known, tag);
                return Read(known, name, id);
            }
            if (known != null && tag == 0)
                known.Tag = (long)reading.tag;
            return (long)reading.value.bits;
        }

        private bool IsWorthLearning(KnownEntity? written) => written != null || Count < MostNamesFromWrites;

        /// <summary>Finds a name's tag, and adds the name if it may. It never throws.</summary>
        private KnownEntity? Learn(KnownEntity? known, string? name, long id)
        {
            tally_reading reading;
            var isWanted = known != null || (_world.Versions.AreReady() && name is not null && HasRoom());
            if (!isWanted || Remember(name, 0, id, null, &reading) != TALLY_OK)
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
                var status = tally_world_remember(_world.Handle, _store, &who, &what, memo, reading);
                GC.KeepAlive(this);
                return status;
            }
        }

        private Memo[] MemosFor(KnownEntity known, int column)
        {
            var memos = known.Memos;
            if (column < memos.Length || column >= TALLY_REMEMBERED_COLUMNS || _memosLeft <= 0)
                return memos;
            _columnsRead = Math.Max(_columnsRead, column + 1);
            var wanted = Math.Max(Math.Max(column + 1, memos.Length * 2), Math.Min(_columnsRead, ExpectedColumns));
            var grown = new Memo[Math.Min(wanted, (int)TALLY_REMEMBERED_COLUMNS)];
            Interlocked.Add(ref _memosLeft, memos.Length - grown.Length);
            Volatile.Write(ref known.Memos, grown);
            return grown;
        }
    }
}
