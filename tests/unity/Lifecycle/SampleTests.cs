using NUnit.Framework;
using StandIn;
using Tally.Samples;
using UnityEngine;

namespace Tally.Tests
{
    /// <summary>Each sample, added to an empty object as its comment says.</summary>
    internal sealed class SampleTests : Playing
    {
        [Test]
        public void TheHudFollowsWritesAndLoads()
        {
            var (hud, save) = (Add<ReputationHud>(), World.Save());
            Screen.Use(hud, "Help the guild");
            Screen.Use(hud, "Help the guild");
            Assert.AreEqual("Guild: 60", Screen.Draw(hud)[0]);
            World.Load(save);
            Assert.AreEqual("Guild: 0", Screen.Draw(hud)[0]);
            Assert.AreEqual(new[] { "The guild hall opens." }, Engine.Messages);
        }

        [Test]
        public void TheQuestPaysOnce()
        {
            var quest = Add<QuestFlagListener>();
            Screen.Use(quest, "Repair the mill");
            var save = World.Save();
            World.Reset();
            World.Load(save);
            Assert.AreEqual("The mill turns.", Screen.Draw(quest)[0]);
            Assert.AreEqual(new[] { "The miller pays you." }, Engine.Messages);
        }

        [Test]
        public void TheCityEatsThirtyTwoMealsADay()
        {
            var city = Add<City>();
            for (var frame = 0; frame < 40; frame++)
                Engine.Frame(0.125f);
            Assert.AreEqual("50 households eat 1600 loaves a day.", Screen.Draw(city)[0]);
        }

        [Test]
        public void TheHerosGearAddsAndThenMultiplies()
        {
            var hero = Add<Hero>();
            foreach (var control in new[] { "Banner", "Sword", "Train" })
                Screen.Use(hero, control);
            Assert.AreEqual("Strength 32, from a base of 11", Screen.Draw(hero)[0]);
        }

        [Test]
        public void TheLevelSourceRoundsAnEffectiveValueDown()
        {
            World.Attributes.Register(new AttributeDefinition("smithing", 8));
            var smith = With(Add<AttributeLevelSource>(), new { attributeId = "smithing" }).gameObject;
            smith.AddComponent<Formula>();
            AttributeTests.Equip(smith, 2.5f);
            Assert.AreEqual(10, smith.GetComponent<ICraftingLevelSource>().GetLevel());
        }

        [Test]
        public void TheClientCatchesUpOverALossyLinkAndNeverSeesTheThief()
        {
            var demo = Add<CoopDemo>();
            foreach (var control in new[] { "Find coins", "Get robbed", "Find coins" })
            {
                Screen.Use(demo, control);
                Engine.Frame(0.05f);
            }
            for (var frame = 0; frame < 20; frame++)
                Engine.Frame(0.05f);
            Assert.AreEqual(new[] { "Server: hero 17, thief 3", "Client: hero 17, thief 0" }, Screen.Draw(demo)[..2]);
        }

        private static T Add<T>() where T : Component => new GameObject("Sample").AddComponent<T>();
    }
}
