#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tally.Native
{
    /// <summary>
    /// Game code that the library calls. Its world holds it, and the library has only a weak handle, so a forgotten
    /// world is collected even if its callbacks refer to it.
    /// </summary>
    internal abstract unsafe class Callback
    {
        protected Callback(World world) => World = world;

        protected World World { get; }

        /// <summary>Null if the world has been collected.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Callback? Behind(void* user)
        {
            var ticket = (Ticket*)user;
            return CallbackTable.OfCaller(ticket->World)?.At(ticket->Slot) ?? Follow(ticket);
        }

        /// <summary>The library calls this once, after the last call or at once if it refuses the callback.</summary>
        public static void Release(void* user)
        {
            var ticket = (Ticket*)user;
            var weak = GCHandle.FromIntPtr(ticket->Weak);
            (weak.Target as Callback)?.World.Callbacks.Remove(ticket->Slot);
            weak.Free();
            Marshal.FreeHGlobal((IntPtr)ticket);
        }

        /// <summary>Makes the user data, which must then be passed to the library with a release function.</summary>
        public void* Lend()
        {
            var ticket = (Ticket*)Marshal.AllocHGlobal(sizeof(Ticket));
            ticket->World = World.Handle;
            ticket->Slot = World.Callbacks.Add(this);
            ticket->Weak = GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak));
            return ticket;
        }

        private static Callback? Follow(Ticket* ticket)
        {
            var callback = (Callback?)GCHandle.FromIntPtr(ticket->Weak).Target;
            callback?.World.Callbacks.NoteUse();
            return callback;
        }

        private struct Ticket
        {
            public ulong World;
            public IntPtr Weak;
            public int Slot;
        }
    }
}
