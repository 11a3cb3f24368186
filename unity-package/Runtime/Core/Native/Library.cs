#nullable enable
using System;
using static Tally.Native.NativeMethods;

namespace Tally.Native
{
    /// <summary>The native library, and the host that owns every world made by this copy of the C#.</summary>
    internal static unsafe class Library
    {
        private static readonly object Gate = new();
        private static volatile bool _verified;
        private static ulong _host;

        static Library() => AppDomain.CurrentDomain.DomainUnload += (_, _) => ShutDown();

        /// <summary>Call before any import that takes no handle.</summary>
        public static void Require()
        {
            if (!_verified)
                Verify(ReadVersion);
            _verified = true;
        }

        public static ulong CreateWorld()
        {
            Require();
            lock (Gate)
            {
                ulong host = _host, world;
                if (host == 0)
                    Errors.Check(tally_host_create(Trampolines.Log, null, null, &host));
                _host = host;
                Errors.Check(tally_world_create(host, &world));
                return world;
            }
        }

        public static void ShutDown()
        {
            ulong host;
            lock (Gate)
                host = _host;
            if (host == 0)
                return;
            if (ModifierScratch.Current.IsReading)
                throw new InvalidOperationException("A callback cannot shut Tally down: it would wait for itself.");
            // With the gate open, since this waits for callbacks that may want it.
            var status = tally_host_shutdown(host);
            if (status is not (TALLY_OK or TALLY_ERROR_INVALID_HANDLE))
                throw new InvalidOperationException(Errors.Last.message.ToString());
            PlannedRead.AwaitAllThreads();
            lock (Gate)
                _host = _host == host ? 0 : _host;
        }

        private static uint ReadVersion()
        {
            uint version;
            Errors.Check(tally_abi_version(&version));
            return version;
        }

        private static void Verify(Func<uint> readVersion)
        {
            const string Remedy =
                "In Unity, install the package from a release's .tgz, since a git checkout has no Plugins folder, " +
                "and restart the editor, which never unloads a native library. Elsewhere, put tally.dll, " +
                "libtally.so or libtally.dylib of the same release, built for this CPU, beside the program.";
            uint version;
            try
            {
                version = readVersion();
            }
            catch (Exception exception) when (exception is TypeLoadException or BadImageFormatException)
            {
                throw new DllNotFoundException($"Tally could not load its native library. {Remedy}", exception);
            }
            if (version != TALLY_ABI_VERSION)
            {
                throw new DllNotFoundException(
                    $"Tally's native library has ABI version {version}, and its C# needs {TALLY_ABI_VERSION}. {Remedy}");
            }
        }
    }
}
