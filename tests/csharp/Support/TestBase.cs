using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Threading;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>The helpers that the C# and Unity tests share. They need no world.</summary>
    internal abstract class TestBase
    {
        protected static void Contains(string text, params string[] words) =>
            Array.ForEach(words, word => StringAssert.Contains(word, text));

        /// <summary>Expects exactly that type, with each of the words in its message.</summary>
        protected static T Refused<T>(TestDelegate call, params string[] words) where T : Exception
        {
            var exception = Assert.Throws<T>(call);
            Contains(exception.Message, words);
            return exception;
        }

        /// <summary>Runs the work on that many new threads at once, and rethrows what they threw.</summary>
        protected static void OnThreads(int count, Action<int> work)
        {
            var failures = new ConcurrentQueue<Exception>();
            var threads = Enumerable.Range(0, count).Select(index => new Thread(() =>
            {
                try
                {
                    work(index);
                }
                catch (Exception exception)
                {
                    failures.Enqueue(exception);
                }
            })).ToList();
            threads.ForEach(thread => thread.Start());
            threads.ForEach(thread => thread.Join());
            if (!failures.IsEmpty)
                throw new AggregateException(failures);
        }

        protected static void OnAnotherThread(Action work) => OnThreads(1, _ => work());

        /// <summary>Mono scans stacks conservatively, so an object meant to die is made on a thread that ends.</summary>
        protected static WeakReference Forget(Func<object> make)
        {
            WeakReference weak = null;
            OnAnotherThread(() => weak = new WeakReference(make()));
            return weak;
        }

        protected static void Collect()
        {
            for (var pass = 0; pass < 3; pass++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }
}
