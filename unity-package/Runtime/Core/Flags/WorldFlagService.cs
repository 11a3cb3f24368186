#nullable enable
using System;

namespace Tally
{
    /// <summary>A flag store that also joins the game's save registry and event manager.</summary>
    public sealed class WorldFlagService : WorldFlagStore, IWorldFlagService
    {
        private readonly ISaveOwnershipRegistry? _givenSaves;
        private readonly IEventManager? _givenEvents;
        private ISaveOwnershipRegistry? _saves;
        private IDisposable? _forwarding;
        private bool _initialized;

        /// <summary>
        /// With no world, the service owns a private one. <see cref="Initialize"/> looks for the other two in the
        /// <see cref="ServiceRegistry"/> if they are not given, and warns of each that it does not find.
        /// </summary>
        public WorldFlagService(World? world = null, ISaveOwnershipRegistry? saves = null, IEventManager? events = null)
            : base(world) => (_givenSaves, _givenEvents) = (saves, events);

        public void Initialize()
        {
            if (_initialized)
                return;
            var saves = _givenSaves ?? Find<ISaveOwnershipRegistry>("flags are saved only with their world");
            saves?.Register(new WorldFlagsSaveData(this));
            (_saves, _initialized) = (saves, true);
            _ = _givenEvents ?? Find<IEventManager>("no WorldFlagChangedEvent is raised until there is one");
            _forwarding = Forward();
        }

        public void Shutdown()
        {
            _forwarding?.Dispose();
            _saves?.Unregister(WorldFlagsSaveData.DataId);
            (_forwarding, _saves, _initialized) = (null, null, false);
        }

        private protected override void OnDisposing() => Shutdown();

        private IDisposable Forward()
        {
            // A running handler is never called again, so one object is the whole pool.
            var pooled = new WorldFlagChangedEvent();
            return Subscribe(change =>
            {
                // Looked up each time, since the game may register its own at any moment.
                var events = _givenEvents;
                if (events == null && !ServiceRegistry.TryResolve(out events))
                    return;
                pooled.Change = change;
                events.TriggerEvent(pooled);
            });
        }

        private static T? Find<T>(string consequence) where T : class
        {
            if (!ServiceRegistry.TryResolve<T>(out var service))
                TallyLog.Warn($"WorldFlagService found no {typeof(T).Name} in the ServiceRegistry, so {consequence}.");
            return service;
        }
    }
}
