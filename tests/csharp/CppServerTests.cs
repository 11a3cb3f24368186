using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>A C# replica of the world in tests/cpp/server, which runs as another process.</summary>
    internal sealed class CppServerTests : IDisposable
    {
        private readonly Process _server = Process.Start(new ProcessStartInfo
        {
            FileName = Environment.GetEnvironmentVariable("TALLY_CPP_SERVER")
                ?? throw new InvalidOperationException("Run `cargo xtask test csharp`, which builds the server."),
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            UseShellExecute = false,
        });

        public void Dispose()
        {
            _server.StandardInput.Close();
            _server.WaitForExit();
            _server.Dispose();
        }

        [Test]
        public void AReplicaFollowsItOverALinkThatLosesRepeatsAndReorders()
        {
            using var world = new World();
            world.Define(Ask("definitions"));
            using var replica = world.CreateReplica();
            var (random, sent, hashes) = (new Random(20), new List<byte[]>(), new HashSet<long> { world.StateHash() });
            var (heardGold, reached) = (0L, new HashSet<long>());
            world.Ledger.Subscribe(change => heardGold += change.NewValue - change.OldValue, "gold");

            for (var round = 0; round < 120; round++)
            {
                Ask("play");
                hashes.Add(Hash());
                sent.Add(Next());
                var answer = replica.Apply(sent[Math.Max(0, round - random.Next(4))]);
                if (random.Next(2) == 0)
                    Acknowledge(answer);
                reached.Add(world.StateHash());
            }
            CollectionAssert.IsSubsetOf(reached, hashes, "states that the server never had");
            Assert.Greater(reached.Count, 40);

            Acknowledge(replica.Apply(sent[^1]));
            Assert.AreEqual((Hash(), ""), (world.StateHash(), Ask("next")));
            Assert.AreEqual(Enumerable.Range(0, 12).Sum(i => world.Ledger.Get($"villager {i}", "gold")), heardGold);
            Assert.AreEqual(("day 120", 120), (world.Sections.Get("diary").Text, world.Flags.GetInt("chapter")));
        }

        private void Acknowledge(byte[] answer) =>
            Assert.AreEqual("ok", Ask($"ack={BitConverter.ToString(answer).Replace("-", "")}"));

        private long Hash() => long.Parse(Ask("hash"), CultureInfo.InvariantCulture);

        private byte[] Next()
        {
            var hex = Ask("next");
            var pairs = Enumerable.Range(0, hex.Length / 2).Select(i => hex.Substring(2 * i, 2));
            return pairs.Select(pair => Convert.ToByte(pair, 16)).ToArray();
        }

        private string Ask(string command)
        {
            _server.StandardInput.WriteLine(command);
            return _server.StandardOutput.ReadLine() ?? throw new InvalidOperationException("The server has ended.");
        }
    }
}
