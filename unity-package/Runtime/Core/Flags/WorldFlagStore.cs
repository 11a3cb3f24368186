#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// Global flags under exact keys. A write overwrites the kind too. A read by name never throws on any key, and
    /// gives the default for a flag that is missing, of another kind, or too large for the type asked for.
    /// </summary>
    public unsafe partial class WorldFlagStore : WorldStore
    {
        private const int ShortString = 256;

        private readonly HandlerList<Action<FlagChange>> _changed = new();

        /// <summary>A store with a private world. <see cref="World.Flags"/> is the one that shares a save.</summary>
        public WorldFlagStore() : this(null)
        {
        }

        internal WorldFlagStore(World? world) : base(world, StoreKind.Flags)
        {
        }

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
            Span<byte> room = stackalloc byte[ShortString];
            while (key.Key != 0 || key.Name != null)
            {
                fixed (char* name = key.Name)
                fixed (byte* pinned = room)
                {
                    var flag = new tally_ref(key.Key, name, key.Name);
                    tally_value value;
                    var status = tally_flag_get(Handle, &flag, &value, pinned, (uint)room.Length);
                    if (status != TALLY_ERROR_SHORT_BUFFER)
                        return World.CheckUnlessBadName(status) ? default : value.ToFlag();
                    // Another thread may lengthen the string again before the next try.
                    World.Check(tally_flag_get(Handle, &flag, &value, null, 0));
                    room = new byte[value.text.length + 1];
                }
            }
            return default;
        }

        /// <summary>Returns whether that changed anything. <c>default</c> unsets.</summary>
        public bool Set(NameOrKey key, FlagValue value)
        {
            fixed (char* name = key.Name, text = value.Text)
            {
                var flag = new tally_ref(key.Key, name, key.Name);
                var native = new tally_value(value.Kind, value.Bits) { text = new tally_text(text, value.Text) };
                uint changed;
                World.EndCall(tally_flag_set(World.BeginCall(), &flag, &native, &changed));
                return changed != 0;
            }
        }

        /// <inheritdoc cref="IWorldFlagService.GetAll"/>
        public IReadOnlyList<KeyValuePair<string, FlagValue>> GetAll() =>
            List().Take(entry => KeyValuePair.Create(entry->item.name.ToString(), entry->value.ToFlag()));

        /// <inheritdoc cref="IWorldFlagService.CaptureSnapshot"/>
        public string CaptureSnapshot() => SaveSection();

        /// <inheritdoc cref="IWorldFlagService.RestoreSnapshot"/>
        public void RestoreSnapshot(string snapshot) => LoadSection(snapshot);

        /// <inheritdoc cref="IWorldFlagService.Subscribe"/>
        public IDisposable Subscribe(Action<FlagChange> handler, NameOrKey key = default, string? prefix = null) =>
            Subscriber.OfEach(World, new(Kind, key, prefix), ReadChange, handler);

        /// <summary>Like <see cref="Subscribe"/>, with one call for each write or transaction.</summary>
        public IDisposable SubscribeBatch(BatchHandler<FlagChange> handler, NameOrKey key = default, string? prefix = null) =>
            Subscriber.OfBatches(World, new(Kind, key, prefix), ReadChange, handler);

        /// <summary>Reads all but a string's text.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private FlagValue Peek(string? key)
        {
            key ??= "";
            fixed (char* name = key)
            {
                var flag = new tally_ref(0, name, key);
                tally_value value;
                var status = tally_flag_get(Handle, &flag, &value, null, 0);
                if (status != TALLY_OK && World.CheckUnlessBadName(status))
                    value = default;
                GC.KeepAlive(this);
                return new FlagValue((FlagKind)value.kind, value.Bits);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private FlagValue Peek(FlagKey key)
        {
            var flag = new tally_ref(key.Value);
            tally_value value;
            World.Check(tally_flag_get(Handle, &flag, &value, null, 0));
            return new FlagValue((FlagKind)value.kind, value.Bits);
        }

        private void Put(string key, FlagKind kind, long bits)
        {
            fixed (char* name = key)
            {
                var flag = new tally_ref(0, name, key);
                var value = new tally_value(kind, bits);
                World.EndCall(tally_flag_set(World.BeginCall(), &flag, &value, null));
            }
        }

        private void Put(FlagKey key, FlagKind kind, long bits)
        {
            var flag = new tally_ref(key.Value);
            var value = new tally_value(kind, bits);
            World.EndCall(tally_flag_set(World.BeginCall(), &flag, &value, null));
        }

        private tally_list List()
        {
            tally_list list;
            World.Check(tally_flag_list(Handle, &list));
            return list;
        }

        private FlagChange ReadChange(tally_change* change) => new(
            World.FlagNames.Name(&change->item), change->old_value.ToFlag(), change->new_value.ToFlag(),
            (ChangeCause)change->cause);
    }
}
