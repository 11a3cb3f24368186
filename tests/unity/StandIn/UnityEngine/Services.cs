#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public class Application
    {
        public static event Action? quitting;

        public static bool isPlaying => Engine.Playing;

        public static string temporaryCachePath => Path.GetTempPath();

        public static string persistentDataPath { get; } = Path.Combine(Path.GetTempPath(), $"tally-{Guid.NewGuid()}");

        internal static void RaiseQuitting() => quitting?.Invoke();
    }

    public class Time
    {
        public static float deltaTime { get; internal set; }

        public static float unscaledDeltaTime => deltaTime;
    }

    public class Debug
    {
        public static void Log(object message) => Engine.Messages.Enqueue($"{message}");

        public static void LogWarning(object message) => Engine.Problems.Enqueue($"{message}");

        public static void LogError(object message, Object? context) => Engine.Problems.Enqueue($"{message}");

        /// <summary>As in Unity, the text is made of each exception's type, Message and StackTrace.</summary>
        public static void LogException(Exception exception)
        {
            var text = "";
            for (var link = exception; link != null; link = link.InnerException)
                text = $"{link.GetType().Name}: {link.Message}\n{link.StackTrace}\n{text}";
            Engine.Problems.Enqueue(text);
        }
    }

    public sealed class Resources
    {
        public static T? Load<T>(string path) where T : Object => Engine.Assets.GetValueOrDefault(path) as T;

        public static T[] LoadAll<T>(string path) where T : Object => Engine.Assets
            .Where(asset => path == "" || asset.Key.StartsWith($"{path}/", StringComparison.Ordinal))
            .Select(asset => asset.Value).OfType<T>().ToArray();
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct EarlyUpdate
    {
    }

    public struct Update
    {
        public struct ScriptRunBehaviourUpdate
        {
        }
    }
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public class PlayerLoop
    {
        private static PlayerLoopSystem _current = Engine.DefaultLoop();

        /// <summary>A copy, as in Unity, so an edit does nothing until it is set.</summary>
        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(_current);

        public static void SetPlayerLoop(PlayerLoopSystem loop) => _current = Copy(loop);

        private static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            system.subSystemList = system.subSystemList?.Select(Copy).ToArray()!;
            return system;
        }
    }
}

namespace UnityEngine.Pool
{
    public class CollectionPool<TCollection, TItem> where TCollection : class, ICollection<TItem>, new()
    {
        private static readonly Stack<TCollection> Free = new();

        public static PooledObject<TCollection> Get(out TCollection value)
        {
            Engine.RequireMainThread();
            var lent = value = Free.TryPop(out var free) ? free : new TCollection();
            return new PooledObject<TCollection>(() =>
            {
                lent.Clear();
                Free.Push(lent);
            });
        }
    }

    public class ListPool<T> : CollectionPool<List<T>, T>
    {
    }

    public struct PooledObject<T> : IDisposable where T : class
    {
        private readonly Action _release;

        internal PooledObject(Action release) => _release = release;

        void IDisposable.Dispose() => _release();
    }
}
