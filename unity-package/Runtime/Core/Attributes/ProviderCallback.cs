#nullable enable
using System;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>An attached provider. Disposing it detaches it, and does nothing if it is detached.</summary>
    internal sealed unsafe class ProviderCallback : Callback, IDisposable
    {
        private readonly ulong _handle;
        private volatile IModifierProvider? _provider;
        private HandlerOwner? _owner;

        public ProviderCallback(World world, NameOrKey entity, IModifierProvider provider) : base(world)
        {
            (_provider, world.HasProviders) = (provider, true);
            fixed (char* name = entity.Name)
            {
                var target = new tally_ref(entity.Key, name, entity.Name);
                ulong handle;
                world.Check(tally_attribute_attach(
                    world.Handle, &target, Trampolines.Provide, Lend(), Trampolines.ReleaseProvider, &handle));
                _handle = handle;
            }
            _owner = HandlerOwner.Watch(provider, Dispose);
        }

        public bool HasEnded => _provider == null;

        /// <summary>Null once it is detached, or its owner destroyed.</summary>
        public IModifierProvider? LiveProvider
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _owner is { } owner && !owner.StillLives() ? null : _provider;
        }

        public static void Report(Exception exception)
        {
            // A cycle fails the read that it began in, which is report enough.
            if (exception is TallyException { Error: TallyError.Cycle })
                return;
            TallyLog.Report(exception);
            CallbackFailures.Note(exception, isLogged: true);
        }

        public int Provide(tally_query* query)
        {
            if (LiveProvider is not { } provider)
                return TALLY_OK;
            var scratch = ModifierScratch.Current;
            var modifiers = scratch.Rent();
            try
            {
                provider.CollectModifiers(
                    World.EntityNames.Name(&query->entity), World.AttributeNames.Name(&query->attribute), modifiers);
                return modifiers.Count == 0 ? TALLY_OK : scratch.Contribute(query, modifiers);
            }
            finally
            {
                scratch.Return(modifiers);
            }
        }

        public void Dispose()
        {
            End();
            World.CheckUnlessEnded(tally_attribute_detach(World.Handle, _handle));
        }

        protected override void End() => (_provider, _owner) = (null, null);
    }
}
