#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>The game's own named text and bytes. They are saved, hashed, rolled back and reset.</summary>
    public sealed unsafe class SectionStore : WorldStore
    {
        private readonly ConcurrentDictionary<string, SectionOwner> _owners = new();

        // The number by which the library knows each object that has owned a section.
        private readonly ConditionalWeakTable<object, StrongBox<long>> _holders = new();
        private long _holderCount;

        internal SectionStore(World world) : base(world, StoreKind.Sections)
        {
        }

        /// <summary>A new, sorted list.</summary>
        public IReadOnlyList<string> Names => List(null, part => part.name.ToString());

        /// <summary>Whether a <see cref="SaveOwnershipRegistry"/> keeps its sections here.</summary>
        internal bool HasRegistry { get; set; }

        /// <summary>As it was last set, loaded or captured: this asks no owner.</summary>
        public SectionPayload Get(string name) =>
            Find(name, part => new SectionPayload(part.payload)) is { Length: 1 } found ? found[0] : default;

        public bool Has(string name) => Find(name, _ => true).Length > 0;

        /// <summary>If the section has an owner, that is handed the payload, and may refuse it.</summary>
        public void Set(string name, SectionPayload payload)
        {
            using var pins = new Pins();
            var (text, native) = (pins.Text(name), payload.ToNative(pins));
            World.Check(tally_section_set(Handle, &text, &native));
        }

        /// <summary>An owner returns to its defaults.</summary>
        public void Remove(string name) => Set(name, default);

        /// <summary>
        /// Keeps a section in step with the game's own state, until the result is disposed. Both functions run on the
        /// thread that saves, loads or resets.
        /// </summary>
        /// <param name="name">The section, which must have no other owner.</param>
        /// <param name="capture">Asked before a save, a snapshot or a load, and when the owner leaves.</param>
        /// <param name="restore">
        /// Handed the payload after a load, a rollback or a reset, and now if there is one. None means the defaults.
        /// It refuses a payload by throwing before it changes anything.
        /// </param>
        /// <param name="canRestore">Refuses a payload, by giving false, before a load has changed anything.</param>
        public IDisposable Own(
            string name, Func<SectionPayload> capture, Action<SectionPayload> restore,
            Predicate<SectionPayload>? canRestore = null)
        {
            _ = capture ?? throw new ArgumentNullException(nameof(capture));
            _ = restore ?? throw new ArgumentNullException(nameof(restore));
            return Own(new SectionOwner(World, name, restore, capture, canRestore ?? (_ => true), payload =>
            {
                restore(payload);
                return true;
            }));
        }

        /// <summary>The same for an object that keeps a section of text.</summary>
        public IDisposable Own(ISaveSection section)
        {
            var name = (section ?? throw new ArgumentNullException(nameof(section))).PackageId;
            return Own(new SectionOwner(World, name, section, () => section.CaptureState(), Accepts, Restore));

            bool Accepts(SectionPayload payload) => payload.Text is { } text && section.CanRestore(text);

            bool Restore(SectionPayload payload)
            {
                if (payload.Kind != PayloadKind.None)
                    return payload.Text is { } text && section.RestoreState(text);
                section.ResetState();
                return true;
            }
        }

        /// <summary>Asks the owner one last time, and returns whether there was one. The section stays.</summary>
        public bool Disown(string name)
        {
            _owners.TryRemove(name ?? throw new ArgumentNullException(nameof(name)), out _);
            using var pins = new Pins();
            var text = pins.Text(name);
            uint hadOwner;
            return !World.CheckUnlessEnded(tally_section_disown(Handle, &text, &hadOwner)) && hadOwner != 0;
        }

        public bool IsOwned(string name) =>
            _owners.TryGetValue(name ?? throw new ArgumentNullException(nameof(name)), out var owner)
            && owner.StillLives();

        /// <summary>Does nothing if the section has gone to another owner since.</summary>
        internal void Release(SectionOwner owner)
        {
            if (_owners.TryGetValue(owner.Name, out var present) && present == owner)
                Disown(owner.Name);
        }

        /// <summary>For an owner that moves to another world, and must not be reset if it comes back.</summary>
        internal void Forget(ISaveSection section) => _holders.Remove(section);

        private SectionOwner Own(SectionOwner owner)
        {
            // Listed first, because the owner is handed its payload within the call, and may leave there.
            if (IsOwned(owner.Name) || !_owners.TryAdd(owner.Name, owner))
                throw new ArgumentException($"The section '{owner.Name}' already has an owner.");
            using var pins = new Pins();
            var text = pins.Text(owner.Name);
            var holder = _holders.GetValue(owner.Holder, _ => new(Interlocked.Increment(ref _holderCount))).Value;
            var status = tally_section_own(
                Handle, &text, (ulong)holder, Trampolines.Section, owner.Lend(), Trampolines.ReleaseOwner);
            if (status != TALLY_OK)
                _owners.TryRemove(owner.Name, out _);
            World.Check(status);
            return owner;
        }

        private T[] Find<T>(string name, Converter<tally_part, T> read) =>
            List(name ?? throw new ArgumentNullException(nameof(name)), read);

        private T[] List<T>(string? name, Converter<tally_part, T> read)
        {
            using var pins = new Pins();
            var text = pins.Text(name);
            tally_parts list;
            World.Check(tally_section_list(Handle, name == null ? null : &text, &list));
            return LentArray.Take(list.buffer, list.parts, list.count, read);
        }
    }
}
