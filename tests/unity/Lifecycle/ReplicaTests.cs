using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using StandIn;
using Tally.Samples;
using UnityEngine;

namespace Tally.Tests
{
    /// <summary>The components on a client, which the sample's scripts link to a private world.</summary>
    internal sealed class ReplicaTests : Playing
    {
        private const string Definitions = @"{
            ""attributes"": [{""id"": ""speed"", ""default"": 1}], ""resources"": [{""id"": ""wood""}],
            ""effects"": [{""id"": ""haste"", ""duration"": 10}]
        }";

        private readonly World _host = new();
        private readonly ReplicationServer _server;
        private readonly ReplicationClient _client;
        private readonly List<bool> _reliable = new();

        public ReplicaTests()
        {
            (_server, _client) = (Place<ReplicationServer>(), Place<ReplicationClient>());
            _host.Define(Definitions);
            World.Define(Definitions);
            _client.Connect(answer => _server.Receive(7, answer));
            _server.Connect(7, _host, (message, reliably) =>
            {
                _reliable.Add(reliably);
                _client.Receive(message);
            });
        }

        [TestCase(typeof(EffectsComponent))]
        [TestCase(typeof(ConsumptionComponent))]
        public void AClockLeavesAReplicasTimeToTheServerAndRunsLocalEffects(Type clock)
        {
            new GameObject("Clock").AddComponent(clock);
            var spark = Place<AttributeContainer>();
            spark.ApplyEffect("haste");
            _host.Effects.Apply("hero", "haste");
            _host.Effects.Advance(1);
            Engine.Frame(2);
            Engine.Frame(2);
            Assert.AreEqual((9.0, 6.0), (World.Effects.Remaining("hero", "haste"), spark.GetRemaining("haste")));
            _client.Disconnect();
            Engine.Frame(2);
            Assert.AreEqual((7.0, 4.0), (World.Effects.Remaining("hero", "haste"), spark.GetRemaining("haste")));
        }

        [Test]
        public void AContainerTakesTheServersBasesAndKeepsItsGear()
        {
            var startingValues = new[] { new StartingValue { attributeId = "speed", value = 3 } };
            var hero = Place<AttributeContainer>(new { entityId = "hero", startingValues });
            hero.gameObject.AddComponent<Formula>();
            AttributeTests.Equip(hero.gameObject, 10);
            var heard = new List<float>();
            hero.ObserveBase("speed", heard.Add);
            _host.Attributes.SetBase("hero", "speed", 5);
            Engine.Frame(1);
            Assert.AreEqual(15, World.Attributes.GetEffective("hero", "speed"));
            Refused<TallyException>(() => hero.SetBase("speed", 9), "replica");

            _host.RemoveEntity("hero");
            Engine.Frame(1);
            Assert.AreEqual(11, World.Attributes.GetEffective("hero", "speed"));
            Assert.AreEqual(new[] { 1f, 5f, 1f }, heard);
        }

        [Test]
        public void JobsReadTheServersRatesAndCannotAdd()
        {
            var system = Place<ConsumptionComponent>().System;
            system.GetConsumptions(out _);
            _host.Consumption.Add("wood", 3);
            _host.Consumption.Update();
            Engine.Frame(1);
            Assert.AreEqual((96, _host.StateHash()), (system.GetConsumptions(out _)[0], World.StateHash()));
            Refused<TallyException>(() => system.GetConsumptionAccumulator(out _), "replica");
            Refused<TallyException>(system.Update, "replica");
        }

        [Test]
        public void OnlyALongMessageGoesReliablyAndBadBytesAreDropped()
        {
            var random = new System.Random(1);
            _host.Sections.Set("map", Enumerable.Range(0, 5000).Select(_ => (byte)random.Next()).ToArray());
            Engine.Frame(1);
            _client.Receive(new byte[] { 1, 2, 3 });
            _server.Receive(7, new byte[] { 1, 2, 3 });
            _host.Flags.SetInt("day", 2);
            Engine.Frame(1);
            Engine.Frame(1);
            Assert.AreEqual(new[] { true, false }, _reliable);
            Assert.AreEqual(_host.StateHash(), World.StateHash());
        }

        [TestCase(1100)]
        [TestCase(0)]
        public void AMismatchIsLoggedOnceAndPassesWhenTheDefinitionsAgree(int packetBytes)
        {
            _server.packetBytes = packetBytes;
            _host.Ledger.Register(new QuantityDefinition("gems"));
            _host.Ledger.Set("hero", "gems", 4);
            Engine.Frame(1);
            _host.Ledger.Add("hero", "gems", 1);
            Engine.Frame(1);
            Logged("gems");
            World.Ledger.Register(new QuantityDefinition("gems"));
            Engine.Frame(1);
            Engine.Frame(1);
            Assert.AreEqual(5, World.Ledger.Get("hero", "gems"));
        }
    }
}
