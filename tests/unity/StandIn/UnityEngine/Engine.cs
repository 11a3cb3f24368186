#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>
    /// Drives scripts in the order that Unity's manual gives. As there, a script's exception is only logged.
    /// </summary>
    public static class Engine
    {
        internal static readonly List<GameObject> Objects = new();

        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly int MainThread = Environment.CurrentManagedThreadId;
        private static readonly List<Object> Doomed = new();
        private static bool _loading;

        /// <summary>The project's assets, by path. Those of Resources folders go by their path there.</summary>
        public static Dictionary<string, Object> Assets { get; } = new();

        public static ConcurrentQueue<string> Messages { get; } = new();

        /// <summary>The console's warnings, errors and exceptions.</summary>
        public static ConcurrentQueue<string> Problems { get; } = new();

        public static bool Playing { get; set; }

        public static int LiveArrays { get; internal set; }

        internal static bool MakingPrefab { get; private set; }

        internal static bool OnMainThread => Environment.CurrentManagedThreadId == MainThread;

        private static List<MonoBehaviour> Scripts => Objects
            .SelectMany(owner => owner.Components.OfType<MonoBehaviour>())
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToList();

        /// <summary>Runs an assembly's load hooks.</summary>
        public static void Play(Assembly assembly)
        {
            Playing = true;
            SynchronizationContext.SetSynchronizationContext(new MainThreadContext());
            var hooks = Marked<RuntimeInitializeOnLoadMethodAttribute>(assembly)
                .OrderByDescending(hook => hook.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>().loadType);
            foreach (var hook in hooks)
                Invoke(hook, null);
        }

        public static void Quit()
        {
            Application.RaiseQuitting();
            UnloadScene();
            Playing = false;
        }

        /// <summary>Adds what <paramref name="build"/> makes to the scene, and only then wakes it.</summary>
        public static T Load<T>(Func<T> build)
        {
            _loading = true;
            var built = build();
            _loading = false;
            Settle();
            return built;
        }

        /// <summary>
        /// Like <see cref="Load"/>, after a script reload: scripts get OnEnable, and no Awake or Start.
        /// </summary>
        public static T Restore<T>(Func<T> build) => Load(() =>
        {
            var built = build();
            Scripts.ForEach(script => script.Awoken = script.Started = true);
            return built;
        });

        public static T Prefab<T>(Func<T> build)
        {
            MakingPrefab = true;
            var built = build();
            MakingPrefab = false;
            return built;
        }

        public static void UnloadScene() => Objects.ToList().ForEach(Destroy);

        public static void DisableScripts() => Scripts.ForEach(script => SetRunning(script, false));

        public static void Frame(float seconds = 0)
        {
            Time.deltaTime = seconds;
            Run(PlayerLoop.GetCurrentPlayerLoop());
            (SynchronizationContext.Current as MainThreadContext)?.RunPosted();
            Doomed.ForEach(Destroy);
            Doomed.Clear();
            SendToRunning("LateUpdate");
        }

        public static IEnumerable<MethodInfo> Marked<T>(Assembly assembly) where T : Attribute => assembly.GetTypes()
            .SelectMany(type => type.GetMethods(Any | BindingFlags.Static))
            .Where(method => method.IsDefined(typeof(T)));

        public static void Send(object target, string message)
        {
            if (target.GetType().GetMethod(message, Any | BindingFlags.Instance) is { } method)
                Invoke(method, target);
        }

        public static void Invoke(MethodInfo method, object? target)
        {
            try
            {
                method.Invoke(target, null);
            }
            catch (TargetInvocationException exception)
            {
                Debug.LogException(exception.InnerException);
            }
        }

        internal static PlayerLoopSystem DefaultLoop()
        {
            var scripts =
                new PlayerLoopSystem { type = typeof(Update.ScriptRunBehaviourUpdate), updateDelegate = UpdateScripts };
            var phases = new PlayerLoopSystem[]
            {
                new() { type = typeof(EarlyUpdate) },
                new() { type = typeof(Update), subSystemList = new[] { scripts } },
            };
            return new PlayerLoopSystem { subSystemList = phases };
        }

        internal static void RequireMainThread()
        {
            if (!OnMainThread)
                throw new InvalidOperationException("The engine was called from another thread.");
        }

        /// <summary>Sends the Awake, OnEnable and OnDisable that the latest change calls for.</summary>
        internal static void Settle()
        {
            if (_loading || !Playing)
                return;
            foreach (var script in Scripts)
            {
                if (!script.Awoken && script.gameObject.activeInHierarchy)
                {
                    script.Awoken = true;
                    Send(script, "Awake");
                }
                SetRunning(script, script.enabled && script.gameObject.activeInHierarchy);
            }
        }

        internal static void SendBelow(GameObject top, string message)
        {
            foreach (var script in Scripts.Where(script => script.Awoken && script.gameObject.Chain.Contains(top)))
                Send(script, message);
        }

        internal static void DestroyAfterUpdate(Object target) => Doomed.Add(target);

        internal static void Destroy(Object target)
        {
            var owners = Objects.Where(owner => owner.Chain.Contains(target)).ToList();
            var components =
                target is Component one ? new() { one } : owners.SelectMany(owner => owner.Components).ToList();
            var scripts = components.OfType<MonoBehaviour>().Where(script => script.Awoken).ToList();
            scripts.ForEach(script => SetRunning(script, false));
            scripts.ForEach(script => Send(script, "OnDestroy"));
            components.ForEach(component => component.gameObject.Components.Remove(component));
            Objects.RemoveAll(owners.Contains);
            foreach (var gone in components.Concat<Object>(owners).Append(target))
                gone.Destroyed = true;
        }

        private static void SetRunning(MonoBehaviour script, bool running)
        {
            if (script.Running == running)
                return;
            script.Running = running;
            Send(script, running ? "OnEnable" : "OnDisable");
        }

        private static void Run(PlayerLoopSystem system)
        {
            system.updateDelegate?.Invoke();
            Array.ForEach(system.subSystemList ?? Array.Empty<PlayerLoopSystem>(), Run);
        }

        private static void UpdateScripts()
        {
            foreach (var script in Scripts.Where(script => script.Running && !script.Started))
            {
                script.Started = true;
                Send(script, "Start");
            }
            SendToRunning("Update");
        }

        private static void SendToRunning(string message)
        {
            foreach (var script in Scripts.Where(script => script.Running))
                Send(script, message);
        }
    }
}
