using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tally.Tests
{
    /// <summary>Each case runs for a saved entity and for a transient one, which live in different worlds.</summary>
    internal sealed class AttributeTests : Playing
    {
        public AttributeTests() => World.Attributes.Register(new AttributeDefinition("Speed", 10));

        public static object[] Ids() => new object[] { "hero", "" };

        [TestCaseSource(nameof(Ids))]
        public void EachReadSeesTheChainAsItIsNow(string entityId)
        {
            var (hero, party) = (Hero(entityId), new GameObject("Party"));
            var boots = Equip(hero.gameObject, 1);
            var banner = Equip(party, 20);
            Assert.AreEqual(11, hero.GetEffective("speed"));
            hero.gameObject.transform.parent = party.transform;
            Assert.AreEqual(
                new[] { 1f, 20f }, hero.Explain("speed").Modifiers.Select(modifier => modifier.value).ToArray());
            boots.enabled = false;
            Assert.AreEqual(30, hero.GetEffective("speed"));
            hero.gameObject.transform.parent = null;
            Assert.AreEqual(10, hero.GetEffective("speed"));
            hero.gameObject.transform.parent = party.transform;
            Object.DestroyImmediate(banner);
            boots.enabled = true;
            Assert.AreEqual((11f, 10f), (hero.GetEffective("speed"), hero.GetBase("speed")));
        }

        [TestCaseSource(nameof(Ids))]
        public void TheNearestEnabledCombinerAppliesAndThenTheWorlds(string entityId)
        {
            var (hero, party) = (Hero(entityId), Place<Formula>(new { Scale = 2f }));
            hero.gameObject.transform.parent = party.gameObject.transform;
            Equip(hero.gameObject, 1);
            Assert.AreEqual(11, hero.GetEffective("speed"));
            hero.GetComponent<Formula>().enabled = false;
            Assert.AreEqual(22, hero.GetEffective("speed"));
            Object.DestroyImmediate(party);
            Refused<TallyException>(() => hero.GetEffective("speed"), "no combiner", "IAttributeCombiner");
            World.Attributes.SetCombiner(ModifierCombiners.Additive);
            Assert.AreEqual(11, hero.GetEffective("speed"));
        }

        [TestCaseSource(nameof(Ids))]
        public void AFailingProviderLosesOnlyItsOwnModifiers(string entityId)
        {
            var hero = Hero(entityId);
            Equip(hero.gameObject, 1);
            Equip(hero.gameObject, 100).Collect += (_, _, _) => throw new InvalidOperationException("cursed");
            Equip(hero.gameObject, float.NaN);
            Equip(hero.gameObject, 2);
            var read = hero.Explain("speed");
            Assert.AreEqual((13f, 2), (read.Value, read.FailedProviders));
            Logged("cursed");
            Logged("Gear", "NaN");
        }

        [TestCaseSource(nameof(Ids))]
        public void ProvidersMayReadOtherAttributesButNotInACycle(string entityId)
        {
            var hero = Hero(entityId);
            World.Attributes.Register(new AttributeDefinition("Dodge", 1));
            Equip(hero.gameObject, 2);
            Derive(hero, "Dodge", from: "speed");
            Assert.AreEqual(1 + 2 + 12, hero.GetEffective("dodge"));
            Derive(hero, "Speed", from: "dodge");
            Refused<TallyException>(() => hero.GetEffective("dodge"), "cycle", "/Dodge -> ", "/Speed -> ");
        }

        [TestCaseSource(nameof(Ids))]
        public void AnAssetsBoundsFollowGear(string entityId)
        {
            var health = Asset<AttributeDefinitionAsset>(new { id = "health", defaultValue = 5f });
            Bound(health, "min", "Number", new { number = 1f });
            Bound(health, "max", "Attribute", new { attributeId = "speed" });
            var hero = Place<AttributeContainer>(new { entityId, definitions = new[] { health } });
            hero.gameObject.AddComponent<Formula>();
            Assert.AreEqual((10f, 1f), (hero.SetBase("health", 99), hero.AddBase("health", -99)));
            Equip(hero.gameObject, 4);
            Assert.AreEqual((14f, 5f), (hero.SetBase("health", 99), hero.ResetBase("health")));
            Assert.AreEqual(new[] { "Speed", "health" }, hero.Registered);
        }

        [TestCaseSource(nameof(Ids))]
        public void HandlersHearTheirOwnContainerAndStopNoOther(string entityId)
        {
            var (hero, heard) = (Hero(entityId), new List<string>());
            void Hear(string id, float before, float after) => heard.Add($"{id} {before}>{after}");
            void Fail(string id, float before, float after) => throw new InvalidOperationException("clumsy");
            hero.BaseValueChanged += Fail;
            hero.BaseValueChanged += Hear;
            hero.SetBase("speed", 3);
            Logged("clumsy");
            Hero("").SetBase("speed", 4);
            hero.BaseValueChanged -= Fail;
            hero.AddBase("speed", 2);
            Object.DestroyImmediate(hero.gameObject);
            World.Attributes.SetBase("hero", "speed", 9);
            Assert.AreEqual(new[] { "Speed 10>3", "Speed 3>5" }, heard);
            Refused<ObjectDisposedException>(() => hero.GetBase("speed"), "destroyed");
        }

        [TestCaseSource(nameof(Ids))]
        public void HidingAnOwnerLeavesItsGearOn(string entityId)
        {
            World.Attributes.Register(new AttributeDefinition("maxHealth", 100));
            World.Attributes.Register(new AttributeDefinition("health", max: AttributeBound.Of("maxHealth")));
            var hero = Hero(entityId);
            hero.gameObject.AddComponent<Gear>().Collect = (_, id, modifiers) =>
                modifiers.Add(new AttributeModifier(id == "maxHealth" ? 50 : 0));
            hero.SetBase("health", 140);
            hero.gameObject.SetActive(false);
            hero.AddBase("health", 5);
            hero.gameObject.SetActive(true);
            Assert.AreEqual(145, hero.GetEffective("health"));
        }

        [TestCaseSource(nameof(Ids))]
        public void TakingAllOfABaseLeavesZero(string entityId)
        {
            var hero = Hero(entityId);
            hero.SetBase("speed", 100);
            hero.AddBase("speed", -0.3f);
            Assert.AreEqual(0, hero.AddBase("speed", -hero.GetBase("speed")));
        }

        [Test]
        public void AContainerIsDirtyOnlyForItsOwnUnsavedBases()
        {
            var (hero, guard, rat) = (Hero("hero"), Hero("guard"), Hero(""));
            guard.SetBase("speed", 1);
            World.Save();
            hero.SetBase("speed", 2);
            rat.SetBase("speed", 3);
            Assert.AreEqual((true, false, false), (hero.IsDirty, guard.IsDirty, rat.IsDirty));
            World.Save();
            Assert.IsFalse(hero.IsDirty);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void ARollbackOverARemovalBringsBackTheGearOnceAndTheParent(bool usedMeanwhile)
        {
            var (hero, party, heard) = (Hero("hero"), Hero("party"), 0);
            Equip(hero.gameObject, 1);
            Equip(party.gameObject, 20);
            hero.SetBase("speed", 3);
            World.Attributes.SetParent("hero", "party");
            hero.BaseValueChanged += (_, _, _) => heard++;
            using var snapshot = World.Snapshot();
            World.RemoveEntity("hero");
            World.RemoveEntity("party");
            if (usedMeanwhile)
                Assert.AreEqual(11, hero.GetEffective("speed"));
            World.Rollback(snapshot);
            Assert.AreEqual((24f, 24f), (World.Attributes.GetEffective("hero", "speed"), hero.GetEffective("speed")));
            hero.SetBase("speed", 4);
            Assert.AreEqual(2, heard);
        }

        [Test]
        public void BlankClonesShareNothingAndAreNotSaved()
        {
            var empty = World.Save();
            var (first, second) = (Hero(""), Hero(" "));
            first.SetBase("speed", 1);
            Assert.AreEqual((1f, 10f), (first.GetBase("speed"), second.GetBase("speed")));
            Assert.AreEqual(empty, World.Save());
            Assert.IsFalse(World.Attributes.IsDirty);
        }

        [Test]
        public void ARespawnGetsTheBasesAndNotTheGear()
        {
            var (first, heard) = (Hero("hero"), 0);
            Equip(first.gameObject, 1);
            first.SetBase("speed", 3);
            var second = Hero("hero");
            second.BaseValueChanged += (_, _, _) => heard++;
            Object.DestroyImmediate(first.gameObject);
            Engine.Frame();
            World.Attributes.AddBase("hero", "speed", 1);
            Assert.AreEqual((4f, 1), (second.GetEffective("speed"), heard));
        }

        [Test]
        public void GivingAnIdMovesHandlersAndGearToIt()
        {
            var (hero, heard) = (Hero(""), 0);
            hero.BaseValueChanged += (_, _, _) => heard++;
            Equip(hero.gameObject, 1);
            hero.EntityId = "hero";
            World.Attributes.SetBase("hero", "speed", 3);
            Assert.AreEqual((4f, 1), (World.Attributes.GetEffective("hero", "speed"), heard));
        }

        [Test]
        public void GearOutlastsLoadsAndTheEntitysRemoval()
        {
            var (hero, save) = (Hero("hero"), World.Save());
            Equip(hero.gameObject, 1);
            hero.SetBase("speed", 3);
            World.Load(save);
            Assert.AreEqual(11, hero.GetEffective("speed"));
            World.RemoveEntity("hero");
            Assert.AreEqual(11, hero.GetEffective("speed"));
        }

        [Test]
        public void AnObjectThatNeverWokeGivesUpItsId()
        {
            var pooled = new GameObject("Pooled");
            pooled.SetActive(false);
            With(pooled.AddComponent<AttributeContainer>(), new { entityId = "hero" }).SetBase("speed", 3);
            Object.DestroyImmediate(pooled);
            Assert.AreEqual(3, World.Attributes.GetEffective("hero", "speed"));
            Assert.AreEqual(3, Hero("hero").GetEffective("speed"));
        }

        [Test]
        public void AnEditorScriptCanGiveAnId()
        {
            AttributeContainer authored = null;
            PlayAgain(() => (authored = Hero("")).EntityId = "hero");
            World.Attributes.Register(new AttributeDefinition("speed"));
            authored.SetBase("speed", 3);
            Assert.AreEqual(3, World.Attributes.GetBase("hero", "speed"));
        }

        [Test]
        public void APrefabClaimsNoId()
        {
            var prefab = Engine.Prefab(() => Hero("hero"));
            Refused<InvalidOperationException>(() => prefab.GetBase("speed"), "prefab");
            Assert.AreEqual(10, Hero("hero").GetBase("speed"));
        }

        [Test]
        public void AnotherThreadsReadLeavesTheComponentsOutAndSaysSo()
        {
            Equip(Hero("hero").gameObject, 1);
            OnAnotherThread(() => Assert.AreEqual(1, World.Attributes.Explain("hero", "speed").FailedProviders));
            Logged("main thread");
        }

        [Test]
        public void TransientContainersFollowBoundsThatSwapDirection()
        {
            World.Attributes.Register(new AttributeDefinition("Cap", 3, max: AttributeBound.Of("speed")));
            var hero = Hero("");
            Assert.AreEqual(10, hero.GetEffective("speed"));
            World.Attributes.Register(new AttributeDefinition("Cap", 3));
            World.Attributes.Register(new AttributeDefinition("Speed", 10, max: AttributeBound.Of("cap")));
            Assert.AreEqual(3, hero.GetEffective("speed"));
        }

        internal static AttributeContainer Hero(string entityId, string name = "Hero")
        {
            var hero = Place<AttributeContainer>(new { entityId }, name);
            hero.gameObject.AddComponent<Formula>();
            return hero;
        }

        internal static Gear Equip(GameObject wearer, float value)
        {
            var gear = wearer.AddComponent<Gear>();
            gear.Collect = (_, _, modifiers) => modifiers.Add(new AttributeModifier(value, source: "gear"));
            return gear;
        }

        private static void Derive(Component hero, string attribute, string from) =>
            hero.gameObject.AddComponent<Gear>().Collect = (owner, id, modifiers) =>
            {
                if (id == attribute)
                    modifiers.Add(new AttributeModifier(owner.GetComponent<AttributeContainer>().GetEffective(from)));
            };

        internal static void Bound(AttributeDefinitionAsset asset, string side, string kind, object values)
        {
            var bound = With(Field(asset, side).GetValue(asset), values);
            With(bound, new { kind = Enum.Parse(Field(bound, "kind").FieldType, kind) });
        }
    }
}
