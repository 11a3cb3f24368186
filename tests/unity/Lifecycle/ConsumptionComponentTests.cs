using NUnit.Framework;
using StandIn;
using static Tally.Tests.ConsumptionSystemTests;

namespace Tally.Tests
{
    internal sealed class ConsumptionComponentTests : Playing
    {
        private static readonly object Town = new { resources = new[] { "wood" }, secondsPerDay = 32f };

        [Test]
        public void OverlappingScenesShareOneSystemAndOneClock()
        {
            var (first, second) = (Place<ConsumptionComponent>(Town), Place<ConsumptionComponent>(Town));
            var system = first.System;
            Burn(system, 3);
            Engine.Frame(0.5f);
            first.enabled = false;
            Engine.Frame(0.25f);
            second.enabled = false;
            Engine.Frame(0.25f);
            Assert.AreEqual(2048, World.Consumption.TicksUntilUpdate);

            Engine.UnloadScene();
            Assert.AreSame(system, Place<ConsumptionComponent>(Town).System);
            Engine.Frame(0.25f);
            Assert.AreEqual(new[] { 96 }, Rates(system));
        }

        [TestCase(0.125f)]
        [TestCase(2.5f)]
        [TestCase(32f)]
        public void SteadyUseReadsItsRateAtAnyFrameRate(float seconds)
        {
            var system = Place<ConsumptionComponent>(Town).System;
            for (var frame = 0; frame < 20; frame++)
            {
                World.Consumption.Add("wood", (long)(seconds * 8));
                Engine.Frame(seconds);
            }
            Assert.AreEqual(new[] { 8 * 32 }, Rates(system));
        }

        [Test]
        public void PartsOfATickAddUp()
        {
            Place<ConsumptionComponent>(
                new { secondsPerDay = 32f, overrideSettings = true, ticksPerDay = 32, updatesPerDay = 1 });
            for (var frame = 0; frame < 13; frame++)
                Engine.Frame(0.25f);
            Assert.AreEqual(29, World.Consumption.TicksUntilUpdate);
        }

        [Test]
        public void TheWorldsSettingsAndFormerIdsStayUnlessOverridden()
        {
            World.Define(@"{
                ""consumption"": {""rule"": ""classic""},
                ""resources"": [{""id"": ""wood"", ""formerIds"": [""logs""]}]
            }");
            var component = Place<ConsumptionComponent>(new { resources = new[] { "wood" }, secondsPerDay = 0f });
            Engine.Frame(1);
            Assert.AreSame(component.System, ServiceRegistry.Get<CountConsumptionSystem>());
            Assert.AreEqual(8192, World.Consumption.TicksUntilUpdate);
            World.Consumption.LoadSection(@"{""schemaVersion"":1,""tickPhase"":0,""entries"":[
                {""resourceId"":""logs"",""accumulator"":0,""smoothed"":5,""started"":true}]}");
            Assert.AreEqual(new[] { 5 }, Rates(component.System));
        }

        [Test]
        public void BadSettingsAreNamedAndStopNothingElse()
        {
            Place<ConsumptionComponent>(
                new { resources = new[] { " ", "wood" }, overrideSettings = true, blend = 2.0 }, "Town");
            Logged("'Town'", "blend");
            Logged("'Town'", "empty");
            Assert.AreEqual(new[] { "wood" }, World.Consumption.Registered);
        }

        [Test]
        public void TheGamesOwnSystemIsTickedAndStopped()
        {
            var system = new Traced();
            var component = Place<ConsumptionComponent>(Town);
            Engine.Frame(1);
            component.enabled = false;
            Assert.AreEqual(new[] { "create", "update", "stop" }, system.Calls);
        }
    }
}
