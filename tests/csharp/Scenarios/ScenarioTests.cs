using System;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests.Scenarios
{
    internal sealed class ScenarioTests : Fixture
    {
        public static object[] Scripts() =>
            Directory.GetFiles("tests/scenarios", "*.json").OrderBy(path => path).ToArray<object>();

        [TestCaseSource(nameof(Scripts))]
        public void Plays(string path)
        {
            using (var player = new Player(PathOf("slots"), Warnings))
                player.Play(Node.Read(path)["steps"]);
            // A check that fails inside a handler is logged, not thrown.
            Assert.IsEmpty(TakeErrors().Where(error => error is not (TimeoutException or TallyException)).ToList());
        }
    }
}
