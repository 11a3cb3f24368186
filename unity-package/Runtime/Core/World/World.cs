#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// The stores, with one lock, one change queue and one save. Every member is safe from any thread, and one
    /// that throws has changed nothing.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        internal readonly ulong Handle;
        internal readonly VersionWords Versions;
        internal readonly HandlerCalls Calls;
        internal readonly HashSet<Callback> Callbacks = new();
        internal readonly NameCache EntityNames = new();
        internal readonly QuantityIdCache QuantityNames = new();
        internal readonly NameCache FlagNames = new();
        internal readonly NameCache AttributeNames = new();

        /// <summary>Whether a provider was ever added. Until then no call needs a <see cref="ModifierScratch"/>.</summary>
        internal bool HasProviders;

        private readonly HandlerList<Action<Reload>> _reloaded = new();

        /// <exception cref="DllNotFoundException">The native library is missing, or of another release.</exception>
        public World() : this(null)
        {
        }

        /// <summary>A store that was made with <c>new</c> passes itself, to be that store of its world.</summary>
        internal World(WorldStore? owner)
        {
            Handle = Library.CreateWorld();
            Versions = new VersionWords(Handle);
            Calls = new HandlerCalls(this);
            Ledger = owner as QuantityLedger ?? new QuantityLedger(this);
            Flags = owner as WorldFlagStore ?? new WorldFlagStore(this);
            Consumption = owner as ConsumptionCounter ?? new ConsumptionCounter(this);
            Attributes = owner as AttributeStore ?? new AttributeStore(this);
            Sections = new SectionStore(this);
            Effects = new EffectStore(this);
            Loads = new BackgroundLoads(this);
        }

        ~World() => Destroy();

        /// <summary>Raised once after a load, a rollback or a reset, which raise no changes.</summary>
        public event Action<Reload> Reloaded
        {
            add => _reloaded.Add(value, SubscribeReloaded);
            remove => _reloaded.Remove(value);
        }

        public QuantityLedger Ledger { get; }

        public WorldFlagStore Flags { get; }

        public ConsumptionCounter Consumption { get; }

        public AttributeStore Attributes { get; }

        public EffectStore Effects { get; }

        public SectionStore Sections { get; }

        public bool IsDisposed
        {
            get
            {
                long version;
                return CheckUnlessEnded(tally_world_get_game_version(Handle, &version));
            }
        }

        /// <summary>
        /// Disposes every world, private ones too, and waits for their running callbacks and saves. Call it before this
        /// code is unloaded; it also runs when its <see cref="AppDomain"/> is. New worlds can be made afterwards.
        /// </summary>
        /// <exception cref="InvalidOperationException">It was called from a handler, provider or combiner.</exception>
        public static void ShutDownAll()
        {
            Library.ShutDown();
            BackgroundSaves.WaitForAll();
            BackgroundLoads.Cancel(null);
        }

        /// <summary>Never waits, and may be called from a handler.</summary>
        public void Dispose()
        {
            Destroy();
            BackgroundLoads.Cancel(this);
            GC.SuppressFinalize(this);
        }

        /// <summary>From now on only this thread runs handlers, when it writes or calls <see cref="Dispatch"/>.</summary>
        public void BindThread()
        {
            Check(tally_world_bind_thread(Handle));
            Loads.FollowBinding(Environment.CurrentManagedThreadId);
        }

        public void UnbindThread()
        {
            Check(tally_world_unbind_thread(Handle));
            Loads.FollowBinding(0);
        }

        /// <summary>
        /// Delivers the changes that other threads and jobs have queued, and applies background loads.
        /// </summary>
        public void Dispatch()
        {
            Calls.Dispatch();
            Loads.OnDispatch();
        }

        /// <summary>Like <see cref="Reloaded"/>, until the result is disposed.</summary>
        public IDisposable SubscribeReloaded(Action<Reload> handler) =>
            Subscriber.OfEach(this, new(StoreKind.World), ReadReload, handler);

        /// <summary>Applies every step or, throwing, none.</summary>
        public void Apply(Transaction transaction) => Check(Run(transaction));

        /// <summary>Like <see cref="Apply"/>, but a step that declines gives false.</summary>
        public bool TryApply(Transaction transaction) => CheckUnlessDeclined(Run(transaction));

        /// <summary>Gives what <see cref="TryApply"/> would, with its results, and changes nothing.</summary>
        public bool CanApply(Transaction transaction) => CheckUnlessDeclined(Run(transaction, TALLY_APPLY_TRY_ONLY));

        /// <summary>The writer does not keep the world alive.</summary>
        public JobWriter CreateJobWriter() => new(Handle);

        /// <summary>Every call's status comes here, which also keeps the finalizer away until the call is over.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Check(int status)
        {
            if (status != TALLY_OK)
                Errors.Throw(status);
            GC.KeepAlive(this);
        }

        /// <summary>Returns whether the handle had ended.</summary>
        internal bool CheckUnlessEnded(int status) => CheckUnless(TALLY_ERROR_INVALID_HANDLE, status);

        /// <summary>Returns whether the call applied.</summary>
        internal bool CheckUnlessDeclined(int status) => !CheckUnless(TALLY_ERROR_DECLINED, status);

        /// <summary>Returns whether the name was one that no write would have taken.</summary>
        internal bool CheckUnlessBadName(int status) =>
            status is TALLY_ERROR_INVALID_TEXT || CheckUnless(TALLY_ERROR_LIMIT, status);

        private bool CheckUnless(int tolerated, int status)
        {
            Check(status == tolerated ? TALLY_OK : status);
            return status == tolerated;
        }

        private int Run(Transaction transaction, uint options = 0)
        {
            using var reading = Attributes.BeginReading();
            return (transaction ?? throw new ArgumentNullException(nameof(transaction))).Run(Handle, options);
        }

        private Reload ReadReload(tally_change* notice)
        {
            // The handler runs before the load returns, and may read staged arrays.
            Consumption.Refresh((StoreKind)notice->store);
            return new Reload((StoreKind)notice->store, (ChangeCause)notice->cause);
        }

        // The handle is 0 if the library did not load, and stale if the world has already ended.
        private void Destroy() => _ = Handle == 0 ? TALLY_OK : tally_world_destroy(Handle);
    }
}
