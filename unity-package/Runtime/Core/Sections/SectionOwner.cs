#nullable enable
using System;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>A section's owner. It leaves when it is disposed, or when its engine object is destroyed.</summary>
    internal sealed unsafe class SectionOwner : Callback, IDisposable
    {
        private static readonly object Unknown = new();

        private readonly Func<SectionPayload> _capture;
        private readonly Predicate<SectionPayload> _accepts;
        private readonly Predicate<SectionPayload> _restore;
        private readonly HandlerOwner? _lifetime;

        public SectionOwner(
            World world, string name, object target, Func<SectionPayload> capture, Predicate<SectionPayload> accepts,
            Predicate<SectionPayload> restore) : base(world)
        {
            Name = name ?? throw new ArgumentNullException(nameof(name));
            (_capture, _accepts, _restore) = (capture, accepts, restore);
            Holder = target is Delegate function ? HolderOf(function) : target;
            _lifetime = HandlerOwner.Watch(target, Dispose);
        }

        public string Name { get; }

        /// <summary>The object that holds the state, by which an owner is known when it returns.</summary>
        public object Holder { get; }

        public bool StillLives() => _lifetime?.StillLives() != false;

        public int Answer(uint request, tally_payload* payload)
        {
            switch (request)
            {
                // A destroyed script still has its fields, and this is the last chance to keep them.
                case TALLY_SECTION_CAPTURE:
                    World.Sections.Set(Name, _capture());
                    return TALLY_OK;
                case TALLY_SECTION_CHECK:
                    return _accepts(new(*payload)) ? TALLY_OK : Errors.Fail("it is not text, or CanRestore gave false");
                default:
                    return !StillLives() || _restore(new(*payload)) ? TALLY_OK : Errors.Fail("RestoreState gave false");
            }
        }

        public void Dispose() => World.Sections.Release(this);

        /// <summary>
        /// A closure or a static function does not show where its state lives, so all of them count as one holder.
        /// Taking each for a new one would carry the last game's state into the next.
        /// </summary>
        private static object HolderOf(Delegate function) =>
            function.Target is { } target && !target.GetType().IsDefined(typeof(CompilerGeneratedAttribute), false)
                ? target
                : Unknown;
    }
}
