using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>A world, a folder and the log. A test fails if it leaves a logged error that it did not take.</summary>
    internal abstract class Fixture : TestBase, IDisposable
    {
        private readonly ConcurrentQueue<Exception> _errors = new();
        private readonly Lazy<DirectoryInfo> _folder =
            new(() => Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"tally-{Guid.NewGuid()}")));

        protected Fixture()
        {
            TallyLog.Error = _errors.Enqueue;
            TallyLog.Warning = Warnings.Enqueue;
        }

        protected World World { get; } = NewWorld();

        protected QuantityLedger Ledger => World.Ledger;

        protected WorldFlagStore Flags => World.Flags;

        protected ConsumptionCounter Consumption => World.Consumption;

        protected AttributeStore Attributes => World.Attributes;

        protected ConcurrentQueue<string> Warnings { get; } = new();
        protected SaveSlots Slots => new(PathOf("saves"));

        public void Dispose()
        {
            World.Dispose();
            ServiceRegistry.Clear();
            if (_folder.IsValueCreated)
                _folder.Value.Delete(recursive: true);
            Assert.IsEmpty(_errors, "logged errors");
        }

        protected static World NewWorld()
        {
            var world = new World();
            world.Define(@"{
                ""quantities"": [{""id"": ""Gold""}, {""id"": ""karma"", ""min"": -100, ""max"": 100}],
                ""attributes"": [{""id"": ""Speed"", ""default"": 1}],
                ""resources"": [{""id"": ""wood""}]
            }");
            // Enough use for C# to start remembering, as in any game.
            Repeat(() => world.Flags.Has("x"), 20);
            return world;
        }

        protected static void Repeat(Action call, int times = 3)
        {
            for (var i = 0; i < times; i++)
                call();
        }

        protected string PathOf(string name) => Path.Combine(_folder.Value.FullName, name);

        protected List<Exception> TakeErrors()
        {
            var taken = _errors.ToList();
            _errors.Clear();
            return taken;
        }

        protected static void Refused(TallyError error, TestDelegate call, params string[] words) =>
            Assert.AreEqual(error, Refused<TallyException>(call, words).Error);
    }
}
