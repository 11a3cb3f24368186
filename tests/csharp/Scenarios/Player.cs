using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using static Tally.Tests.Scenarios.Node;

namespace Tally.Tests.Scenarios
{
    /// <summary>Plays a script of tests/scenarios, and makes the checks that its README lists.</summary>
    internal sealed partial class Player : IDisposable
    {
        private readonly Dictionary<string, object> _kept = new();
        private readonly Dictionary<string, IDisposable> _named = new();
        private readonly List<object> _events = new();
        private readonly ConcurrentQueue<string> _log;
        private readonly SaveSlots _slots;
        private World _world = new();

        public Player(string folder, ConcurrentQueue<string> log) => (_slots, _log) = (new SaveSlots(folder), log);

        public void Play(Node steps)
        {
            var position = 0;
            foreach (var step in steps.Items)
            {
                var label = $"step {position++}, {step["do"].String}";
                _events.Clear();
                _log.Clear();
                Check(step, label);
                Assert.AreEqual(step["events"] is { } events ? Show(events) : "[]", Show(_events), label);
                // A provider that the script asks to fail is logged at each read.
                var logged = _log.Where(line => !line.Contains(nameof(TimeoutException))).ToList();
                Assert.AreEqual(step["logs"] != null, logged.Count > 0, $"{label} logged: {string.Join("; ", logged)}");
            }
        }

        public void Dispose()
        {
            _world.Dispose();
            foreach (var named in _named.Values)
                named.Dispose();
            _named.Clear();
        }

        private void PlayInner(Node steps) => steps.Items.ForEach(step => Check(step, $"inner {step["do"].String}"));

        private void Check(Node step, string label)
        {
            if (step["error"] is { } error)
            {
                var exception = Assert.Catch(() => Do(step), label);
                if (error.String is "invalid_argument" or "unknown_id" or "invalid_definition")
                    Assert.IsInstanceOf<ArgumentException>(exception, label);
                else if (error.String == "file_not_found")
                    Assert.IsInstanceOf<FileNotFoundException>(exception, label);
                else
                    Assert.AreEqual(Show(error).Replace("_", ""), Show((exception as TallyException)?.Error), label);
                StringAssert.Contains(step["message"]?.String ?? "", exception.Message, label);
                return;
            }
            var result = Do(step);
            if (step["expect"] is { } expected)
                Assert.AreEqual(Show(expected), Show(result), label);
            if (step["do"].String is "save" or "snapshot.save" && step["text"] is { } text)
                Assert.AreEqual(text.Text, result, label);
            if (step["same"] is { } same)
                Assert.AreEqual(Show(_kept[same.String]), Show(result), label);
            if (step["differs"] is { } differs)
                Assert.AreNotEqual(Show(_kept[differs.String]), Show(result), label);
            if (step["as"] is { } name)
                _kept[name.String] = result;
        }
    }
}
