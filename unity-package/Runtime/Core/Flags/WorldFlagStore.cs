#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Global flags under exact keys. A write overwrites the kind too, unless the flag is declared. A read by name
    /// never throws on any key, and gives the default for a flag that is missing, of another kind, or too large for
    /// the type asked for.
    /// </summary>
    public unsafe partial class WorldFlagStore : DefinedStore
    {
        private readonly FlagTable _table;
        private readonly HandlerList<Action<FlagChange>> _changed = new();

        /// <summary>A store with a private world. <see cref="World.Flags"/> is the one that shares a save.</summary>
        public WorldFlagStore() : this(null)
        {
        }

        internal WorldFlagStore(World? world) : base(world, StoreKind.Flags) => _table = new FlagTable(World);

        /// <inheritdoc cref="IWorldFlagService.Changed"/>
        public event Action<FlagChange> Changed
        {
            add => _changed.Add(value, handler => Subscribe(handler));
            remove => _changed.Remove(value);
        }

        /// <inheritdoc cref="IWorldFlagService.Keys"/>
        public IReadOnlyList<string> Keys => List().TakeItems();

        /// <summary>The key lasts as long as the world, whether or not the flag is set.</summary>
        public FlagKey GetKey(string key)
        {
            using var pins = new Pins();
            var name = pins.Text(key);
            ulong resolved;
            World.Check(tally_flag_key(Handle, &name, &resolved));
            return new FlagKey((long)resolved);
        }

        /// <summary>Whatever the flag holds.</summary>
        public FlagValue Get(NameOrKey key)
        {
            if (key.Key != 0)
                return _table.Fetch(null, key.Key);
            var value = Peek(key.Name);
            if (value.Kind != FlagKind.String)
                return value;
            return _table.GetText(key.Name) is { } text ? text : _table.Fetch(key.Name, 0);
        }

        /// <summary>Returns whether that changed anything. <c>default</c> unsets.</summary>
        public bool Set(NameOrKey key, FlagValue value) =>
            _table.Write(key.Name, key.Key, value.Kind, value.Bits, value.Text);

        /// <inheritdoc cref="IWorldFlagService.GetAll"/>
        public IReadOnlyList<KeyValuePair<string, FlagValue>> GetAll() => List().TakeValues();

        /// <summary>The set flags under a dotted prefix: <c>quest</c> covers itself and <c>quest.mill</c>.</summary>
        public IReadOnlyList<KeyValuePair<string, FlagValue>> GetUnder(string prefix) => Select(prefix, 0);

        /// <inheritdoc cref="IWorldFlagService.CaptureSnapshot"/>
        public string CaptureSnapshot() => SaveSection();

        /// <inheritdoc cref="IWorldFlagService.RestoreSnapshot"/>
        public void RestoreSnapshot(string snapshot) => LoadSection(snapshot);

        /// <inheritdoc cref="IWorldFlagService.Subscribe"/>
        public IDisposable Subscribe(Action<FlagChange> handler, NameOrKey key = default, string? prefix = null) =>
            Subscriber.OfEach(World, new(Kind, key, prefix), ReadChange, handler, Briefly);

        /// <summary>Like <see cref="Subscribe"/>, with one call for each write or transaction.</summary>
        public IDisposable SubscribeBatch(BatchHandler<FlagChange> handler, NameOrKey key = default, string? prefix = null) =>
            Subscriber.OfBatches(World, new(Kind, key, prefix), ReadChange, handler, Briefly);

        /// <inheritdoc cref="IWorldFlagService.Observe"/>
        public IDisposable Observe(string key, Action<FlagValue> handler) =>
            Subscriber.OfValue(World, Kind, null, key, handler, handler);

        private static BriefDelivery Briefly(Action<FlagChange> handler) =>
            (brief, name, _, oldText, newText) => handler(new FlagChange(name, brief, oldText, newText));

        /// <summary>Reads all but a string's text.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private FlagValue Peek(string? key)
        {
            var kind = _table.Peek(key, out var bits);
            return new FlagValue(kind, bits);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private FlagValue Peek(FlagKey key)
        {
            var flag = new tally_ref(key.Value);
            tally_value value;
            World.Check(tally_flag_get(Handle, &flag, &value, null, 0));
            return new FlagValue((FlagKind)value.kind, value.Bits);
        }

        private void Put(string key, FlagKind kind, long bits) => _table.Write(key, 0, kind, bits, null);

        private void Put(FlagKey key, FlagKind kind, long bits) => _table.Write(null, key.Value, kind, bits, null);

        private tally_list List()
        {
            tally_list list;
            World.Check(tally_flag_list(Handle, &list));
            return list;
        }

        private KeyValuePair<string, FlagValue>[] Select(string? prefix, uint options)
        {
            using var pins = new Pins();
            var text = pins.Text(prefix);
            tally_list list;
            World.Check(tally_flag_select(Handle, string.IsNullOrEmpty(prefix) ? null : &text, options, &list));
            return list.TakeValues();
        }

        private FlagChange ReadChange(tally_change* change) => new(
            World.FlagNames.Name(&change->item), change->old_value.ToFlag(), change->new_value.ToFlag(),
            (ChangeCause)change->cause);
    }
}
