using System;
using System.Runtime.InteropServices;

namespace Tally.Benchmarks
{
    /// <summary>The thread's processor time on Linux, which leaves out the disk and other programs.</summary>
    internal static unsafe class ThreadClock
    {
        private const int ThreadCpuTime = 3;

        public static long Nanoseconds
        {
            get
            {
                var time = stackalloc nint[2];
                return clock_gettime(ThreadCpuTime, time) == 0
                    ? time[0] * 1_000_000_000L + time[1]
                    : throw new PlatformNotSupportedException("The feature rows need Linux's thread clock.");
            }
        }

        [DllImport("libc.so.6")]
        private static extern int clock_gettime(int clock, nint* time);
    }
}
