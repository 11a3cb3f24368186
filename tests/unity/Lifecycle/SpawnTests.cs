using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using static Tally.Tests.AttributeTests;
using Object = UnityEngine.Object;

namespace Tally.Tests
{
    /// <summary>Containers that are cloned, given ids, destroyed and spawned again.</summary>
    internal sealed class SpawnTests : Playing
    {
        public SpawnTests()
        {
            World.Attributes.Register(new AttributeDefinition("health", 100, max: AttributeBound.Of("maxHealth")));
            World.Attributes.Register(new AttributeDefinition("maxHealth", 100));
        }

        [TestCase("")]
        [TestCase("troll")]
        public void WhatAwakeRolledGoesWithTheCloneToItsId(string prefabId)
        {
            World.Attributes.SetBase("troll.2", "maxHealth", 70);
            var (first, second) = (Troll(prefabId, "troll.1"), Troll(prefabId, "troll.2"));
            Assert.AreEqual((250f, 250f), (first.GetBase("health"), first.GetBase("maxHealth")));
            Assert.AreEqual((70f, 70f), (second.GetBase("health"), second.GetBase("maxHealth")));
            Assert.AreEqual(new[] { "troll.1", "troll.2" }, World.Attributes.Entities);
        }

        [Test]
        public void ACloneOfALiveObjectLeavesItAlone()
        {
            var (hero, heard) = (Hero("hero"), 0);
            hero.SetBase("health", 90);
            hero.BaseValueChanged += (_, _, _) => heard++;
            var clone = Troll("hero", "twin");
            Frames();
            Assert.AreEqual((90f, 100f, 0), (hero.GetBase("health"), hero.GetBase("maxHealth"), heard));
            Assert.AreEqual(250, clone.GetBase("health"));
        }

        [Test]
        public void APooledObjectLeavesItsBasesWithItsOldId()
        {
            var pooled = Hero("rat.1");
            Engine.Frame();
            pooled.SetBase("health", 0);
            pooled.EntityId = "rat.2";
            pooled.SetBase("health", 5);
            pooled.EntityId = "rat.3";
            var bases = Enumerable.Range(1, 3).Select(number => World.Attributes.GetBase($"rat.{number}", "health"));
            Assert.AreEqual(new[] { 0f, 5f, 100f }, bases);
        }

        [TestCase("hero")]
        [TestCase("")]
        public void ARespawnWorksInTheFrameOfTheDestroy(string prefabId)
        {
            var (dead, heard) = (Hero("hero"), new List<float>());
            Equip(dead.gameObject, 7);
            dead.SetBase("health", 0);
            Frames();
            Object.Destroy(dead.gameObject);
            var hero = Hero(prefabId);
            hero.EntityId = "hero";
            hero.BaseValueChanged += (_, _, after) => heard.Add(after);
            Assert.AreEqual((0f, 50f), (hero.GetEffective("health"), hero.AddBase("health", 50)));
            Contains(World.Save(), "50");
            Frames();
            World.Attributes.AddBase("hero", "health", 1);
            Assert.AreEqual(51, World.Attributes.GetEffective("hero", "health"));
            Assert.AreEqual(new[] { 50f, 51f }, heard);
        }

        [Test]
        public void TwoThatGoOnLivingAreAnErrorAndTheFirstKeepsItsBases()
        {
            var (hero, rival) = (Hero("hero"), Hero("hero", "<b>Rival"));
            hero.SetBase("health", 90);
            rival.SetBase("health", 1);
            Frames();
            Logged("'<\u200Bb>Rival' and 'Hero'", "'hero'");
            Refused<System.InvalidOperationException>(() => rival.GetBase("health"), "Rival' and 'Hero'");
            Assert.AreEqual(90, hero.GetBase("health"));
            Object.DestroyImmediate(hero.gameObject);
            Assert.AreEqual(90, rival.GetBase("health"));
        }

        [Test]
        public void ADuplicateThatDestroysItselfLeavesNoTrace()
        {
            var (hero, duplicate) = (Hero("hero"), Hero("hero"));
            duplicate.SetBase("health", 1);
            Object.Destroy(duplicate.gameObject);
            Frames();
            Assert.AreEqual(100, hero.GetBase("health"));
        }

        [TestCase("")]
        [TestCase("giant")]
        public void StartingValuesBelongToOneContainer(string entityId)
        {
            var (hero, giant) = (Hero("hero"), Starting(entityId, ("health", 400), ("maxHealth", 500)));
            Assert.AreEqual((100f, 400f), (hero.GetEffective("health"), giant.GetEffective("health")));
            giant.SetBase("health", 1);
            Assert.AreEqual(400, giant.ResetBase("health"));
        }

        [Test]
        public void StartingValuesYieldToASaveAndReturnInANewGame()
        {
            World.Attributes.SetBase("goblin", "health", 3);
            var goblin = Starting("goblin", ("health", 20));
            World.Load(World.Save());
            Assert.AreEqual(3, goblin.GetBase("health"));
            World.Reset();
            Assert.AreEqual(20, goblin.GetBase("health"));
            World.Reset();
            Engine.Frame();
            Assert.AreEqual(20, World.Attributes.GetBase("goblin", "health"));
        }

        [Test]
        public void AStartingValueWaitsForItsDefinitionUntilStart()
        {
            var goblin = Starting("", ("luck", 4), ("helth", 1), ("health", float.NaN));
            Logged("'health'", "finite");
            goblin.SetBase("health", 1);
            World.Attributes.Register(new AttributeDefinition("luck"));
            Engine.Frame();
            Logged("'helth'", "not a registered attribute");
            Assert.AreEqual(4, goblin.GetBase("luck"));
        }

        private static void Frames()
        {
            for (var frame = 0; frame < 3; frame++)
                Engine.Frame();
        }

        private static AttributeContainer Starting(string entityId, params (string Id, float Value)[] values)
        {
            var startingValues = values.Select(each => new StartingValue { attributeId = each.Id, value = each.Value });
            return Place<AttributeContainer>(new { entityId, startingValues = startingValues.ToArray() });
        }

        private static AttributeContainer Troll(string prefabId, string ownId)
        {
            var troll = Engine.Load(() => With(
                new GameObject("Troll").AddComponent<Roll>().GetComponent<AttributeContainer>(),
                new { entityId = prefabId }));
            troll.EntityId = ownId;
            return troll;
        }

        [RequireComponent(typeof(AttributeContainer))]
        private sealed class Roll : MonoBehaviour
        {
            private void Awake()
            {
                var attributes = GetComponent<AttributeContainer>();
                attributes.SetBase("health", attributes.SetBase("maxHealth", 250));
            }
        }
    }
}
