#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>All that Tally holds from the start of play to its end.</summary>
    internal sealed class PlaySession
    {
        private bool _frameIsClaimed;

        private PlaySession(SessionSettings settings)
        {
            Settings = settings;
            World.BindThread();
            Definitions = new DefinitionAssets(World);
            Definitions.RegisterFiles(settings.Files);
            Services = new SessionServices(World, settings.EnableWorldFlags);
            Entities = new ContainerEntities(World);
            TransientEffects = new TransientEffects(World, Entities);
        }

        /// <summary>Null outside play.</summary>
        public static PlaySession? Running { get; private set; }

        /// <summary>Starts the session for code that runs before Tally's own load hook.</summary>
        public static PlaySession Current => Running ?? Start(null);

        public World World { get; } = new();

        public SessionSettings Settings { get; private set; }

        public DefinitionAssets Definitions { get; }

        public SessionServices Services { get; }

        public ContainerEntities Entities { get; }

        public TransientEffects TransientEffects { get; }

        /// <summary>Leaves the statics as a fresh domain has them, and nothing in the native library.</summary>
        public static void End()
        {
            try
            {
                ReleaseNative();
            }
            finally
            {
                Running = null;
                BackgroundSaves.FinishAtOnce = false;
                ServiceRegistry.Clear();
            }
        }

        /// <summary>
        /// Waits for saves, and ends every world and callback. The services stay, since Unity calls OnDisable after it
        /// announces a reload, and unsubscribing from an ended world is harmless.
        /// </summary>
        public static void ReleaseNative()
        {
            FrameHook.Remove();
            ServiceRegistry.SavesRegistered = null;
            try
            {
                ConsumptionSystem.DisposeAll();
            }
            finally
            {
                World.ShutDownAll();
            }
        }

        /// <summary>Gives the engine-free assembly the console, and a way to tell a destroyed object.</summary>
        public static void ConnectCore()
        {
            UnityConsole.ReceiveTallyLog();
            HandlerOwner.Engine = new UnityObjects();
        }

        /// <summary>Goes on after a script reload, where a game's own load hook may have started a session.</summary>
        public static void Resume(SessionSettings settings, string save)
        {
            var session = Running ?? Start(settings);
            session.Follow(settings);
            // Other values are kept aside until the components register their definitions again.
            session.World.Load(save, LoadMode.LaterGame);
        }

        /// <summary>
        /// Whether the caller is to advance the world: only the first to ask in a frame, so that several components do
        /// not speed up the clock. A replica's time is its server's, so there this advances only the unsaved effects.
        /// </summary>
        public bool ClaimFrame()
        {
            if (_frameIsClaimed)
                return false;
            _frameIsClaimed = true;
            if (!World.IsReplica)
                return true;
            TransientEffects.Advance(Time.deltaTime);
            return false;
        }

        /// <summary>The effects of the default world, or of the unsaved one with its definitions up to date.</summary>
        public EffectStore EffectsOf(World world) => world == World ? World.Effects : TransientEffects.Mirror();

        /// <summary>Registers the definitions files that are new or edited.</summary>
        public void Follow(SessionSettings settings) => Definitions.RegisterFiles((Settings = settings).Files);

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void OnSubsystemRegistration()
        {
            // A player that is embedded in an app can be unloaded and started again with its statics intact.
            if (Running != null)
                End();
            ConnectCore();
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        private static void OnBeforeSceneLoad() => _ = Current;

        private static PlaySession Start(SessionSettings? carried)
        {
            if (!Application.isPlaying)
                throw new InvalidOperationException("The default world exists only in play mode. Use `new World()`.");
            var session = Running = new PlaySession(carried ?? SessionSettings.FromResources());
            FrameHook.Install(session.OnFrame);

            Application.quitting -= OnQuitting;
            Application.quitting += OnQuitting;
            AppDomain.CurrentDomain.ProcessExit -= OnProcessExit;
            AppDomain.CurrentDomain.ProcessExit += OnProcessExit;
            return session;
        }

        /// <summary>Worlds stay alive, since games save in OnDestroy, which comes later.</summary>
        private static void OnQuitting()
        {
            BackgroundSaves.FinishAtOnce = true;
            World.WaitForSaves();
            ConsumptionSystem.DisposeAll();
        }

        private static void OnProcessExit(object? sender, EventArgs arguments) => World.ShutDownAll();

        private void OnFrame()
        {
            _frameIsClaimed = false;
            HandlerOwner.Sweep();
            World.Dispatch();
            Entities.OnFrame();
            PolledSave.OnFrame();
        }
    }
}
