#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tally.Native
{
    /// <summary>
    /// Game code that the library knows of. Its world holds it, and the library has only a weak handle, so a forgotten
    /// world is collected even if its callbacks refer to it.
    /// </summary>
    internal abstract unsafe class Callback
    {
        protected Callback(World world) => World = world;

        protected World World { get; }

        /// <summary>Null if the world has been collected.</summary>
        public static Callback? Behind(void* user) => (Callback?)GCHandle.FromIntPtr((IntPtr)user).Target;

        /// <summary>The library calls this once, after the last call or at once if it refuses the callback.</summary>
        public static void Release(void* user)
        {
            if (Behind(user) is { } callback)
            {
                lock (callback.World.Callbacks)
                    callback.World.Callbacks.Remove(callback);
                callback.End();
            }
            GCHandle.FromIntPtr((IntPtr)user).Free();
        }

        /// <summary>Makes the user data, which must then be passed to the library with a release function.</summary>
        public void* Lend()
        {
            lock (World.Callbacks)
                World.Callbacks.Add(this);
            return (void*)GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak));
        }

        /// <summary>Keeps C# from calling the game's code again, and lets go of it.</summary>
        protected virtual void End()
        {
        }
    }
}
