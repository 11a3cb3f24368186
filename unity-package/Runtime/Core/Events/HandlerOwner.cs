#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tally
{
    /// <summary>How an engine's objects end, which they do while C# still refers to them.</summary>
    internal interface IEngineObjects
    {
        bool IsEngineObject(object candidate);

        bool IsDestroyed(object engineObject);
    }

    /// <summary>
    /// The engine object that a handler, listener or provider belongs to, and is dropped with. A method belongs to its
    /// target, and a lambda to the <c>this</c> that it captures. A lambda that captures engine objects and nothing
    /// else lasts as long as any of them. One that also captures plain data may have other work, so it has no owner.
    /// </summary>
    internal sealed class HandlerOwner
    {
        private const int ChecksPerSweep = 256;

        /// <summary>Ends the search in a lambda that captures itself.</summary>
        private const int DeepestCapture = 6;

        // Weak, so that a forgotten world can still be collected.
        private static readonly Queue<WeakReference<HandlerOwner>> Watched = new();

        private readonly object _handler;
        private readonly Action _drop;
        private volatile object? _owner;
        private volatile bool _dropped;

        private HandlerOwner(object handler, object owner, Action drop) =>
            (_handler, _owner, _drop) = (handler, owner, drop);

        /// <summary>Null where there is no engine.</summary>
        public static IEngineObjects? Engine { get; set; }

        /// <summary>Null if the handler has no owner. Otherwise keep the result for as long as the handler.</summary>
        public static HandlerOwner? Watch(object handler, Action drop)
        {
            if (Engine == null || Find(handler, 0) is not { } found)
                return null;
            var owner = new HandlerOwner(handler, found, drop);
            lock (Watched)
                Watched.Enqueue(new(owner));
            return owner;
        }

        /// <summary>Checks the next few owners, so that a handler is freed even if no change comes for it.</summary>
        public static void Sweep()
        {
            int waiting;
            lock (Watched)
                waiting = Watched.Count;
            for (var kept = 0; waiting > 0 && kept < ChecksPerSweep; waiting--)
            {
                WeakReference<HandlerOwner> entry;
                lock (Watched)
                    entry = Watched.Dequeue();
                if (!entry.TryGetTarget(out var owner) || !owner.StillLives())
                    continue;
                kept++;
                lock (Watched)
                    Watched.Enqueue(entry);
            }
        }

        /// <summary>Drops the handler if the answer is no.</summary>
        public bool StillLives()
        {
            if (_dropped)
                return false;
            if (Lives(_owner))
                return true;
            // A captured variable may hold another object by now.
            if (Lives(_owner = Find(_handler, 0)))
                return true;
            _dropped = true;
            _drop();
            return false;
        }

        private static bool Lives(object? owner) => owner == null || !Engine!.IsDestroyed(owner);

        private static object? Find(object? holder, int depth)
        {
            if (holder == null || depth > DeepestCapture)
                return null;
            if (Engine!.IsEngineObject(holder))
                return holder;
            if (holder is Delegate handlers)
                return Survivor(Array.ConvertAll(handlers.GetInvocationList(), each => each.Target), depth);
            return IsClosure(holder) ? OwnerOfClosure(holder, depth) : null;
        }

        private static object? OwnerOfClosure(object closure, int depth)
        {
            var captured = new List<object?>();
            Unpack(closure, captured, out var self);
            return self != null && Engine!.IsEngineObject(self) ? self : Survivor(captured, depth);
        }

        /// <summary>A holder's owner, a living one if possible. Null unless each holder has an owner.</summary>
        private static object? Survivor(IEnumerable<object?> holders, int depth)
        {
            object? survivor = null;
            foreach (var holder in holders)
            {
                if (Find(holder, depth + 1) is not { } owner)
                    return null;
                if (survivor == null || Lives(owner))
                    survivor = owner;
            }
            return survivor;
        }

        // The names here and below are those that the C# compiler gives to a lambda's captures.
        private static bool IsClosure(object holder) =>
            holder.GetType().Name.StartsWith("<>c__DisplayClass", StringComparison.Ordinal);

        private static void Unpack(object closure, List<object?> captured, out object? self)
        {
            self = null;
            foreach (var field in closure.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public))
            {
                var value = field.GetValue(closure);
                if (value != null && IsClosure(value))
                {
                    Unpack(value, captured, out var outerSelf);
                    self ??= outerSelf;
                }
                else if (!field.Name.StartsWith("<>9", StringComparison.Ordinal))
                {
                    self = field.Name == "<>4__this" ? value : self;
                    captured.Add(value);
                }
            }
        }
    }
}
