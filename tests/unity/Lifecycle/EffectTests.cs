using System;
using System.Linq;
using NUnit.Framework;
using StandIn;

namespace Tally.Tests
{
    internal sealed class EffectTests : Playing
    {
        public EffectTests() => World.Attributes.SetCombiner(ModifierCombiners.Additive);

        internal static EffectDefinitionAsset Haste(double duration = 10) => WithRows(
            Asset<EffectDefinitionAsset>(new { id = "haste", duration, maxStacks = 3 }), "modifiers",
            new { attributeId = "SPEED", value = 2f });

        internal static EffectsComponent Scene(params EffectDefinitionAsset[] definitions)
        {
            var attributes = new[] { Asset<AttributeDefinitionAsset>(new { id = "speed", defaultValue = 5f }) };
            return Place<EffectsComponent>(new { definitions, attributes });
        }

        [TestCase("hero")]
        [TestCase("")]
        public void AContainersEffectRunsOutWithGameTime(string entityId)
        {
            Scene(Haste());
            var hero = Place<AttributeContainer>(new { entityId });
            hero.ApplyEffect("haste", "potion");
            Engine.Frame(4);
            Assert.AreEqual(
                (7f, 1, 6.0), (hero.GetEffective("speed"), hero.GetStacks("haste"), hero.GetRemaining("haste")));
            Assert.AreEqual(("haste", "potion"),
                (hero.Explain("speed").Modifiers.Single().source, hero.ActiveEffects.Single().Source));
            Assert.AreEqual(entityId != "", Saves.CaptureAll()[EffectsSaveData.DataId].Contains("haste"));
            Engine.Frame(6);
            Assert.AreEqual(5, hero.GetEffective("speed"));
        }

        [Test]
        public void TimeRunsOnceWhateverFeedsTheClock()
        {
            var (first, second) = (Scene(Haste()), Place<EffectsComponent>());
            World.Effects.Apply("hero", "haste");
            Engine.Frame(1);
            var town = Place<ConsumptionComponent>(new { secondsPerDay = 128f });
            Engine.Frame(1);
            Assert.AreEqual(
                (8.0, 6144L), (World.Effects.Remaining("hero", "haste"), World.Consumption.TicksUntilUpdate));
            first.UseGameTime = second.UseGameTime = false;
            Engine.Frame(1);
            town.SecondsPerDay = 0;
            Engine.Frame(1);
            Assert.AreEqual(7, World.Effects.Remaining("hero", "haste"));
        }

        [Test]
        public void TurnsReachContainersWithABlankId()
        {
            Scene(Haste()).UseGameTime = false;
            var goblin = Place<AttributeContainer>();
            goblin.ApplyEffect("haste");
            Engine.Frame(5);
            World.Effects.Advance(1);
            Assert.AreEqual(9, goblin.GetRemaining("haste"));
        }

        [Test]
        public void ThePartOfATickIsSavedAndRolledBack()
        {
            Place<ConsumptionComponent>(
                new { secondsPerDay = 32f, overrideSettings = true, ticksPerDay = 32, updatesPerDay = 1 });
            Engine.Frame(0.75f);
            var save = World.Save();
            Engine.Frame(0.5f);
            World.Load(save);
            Engine.Frame(0.25f);
            Assert.AreEqual(31, World.Consumption.TicksUntilUpdate);
        }

        [Test]
        public void AnAssetsAddsTickAndAnIncomeNeedsAnId()
        {
            World.Ledger.Register(Quantity("gold"));
            var mine = Asset<EffectDefinitionAsset>(new { id = "mine", every = 2.0 });
            WithRows(mine, "quantityAdds", new { quantityId = "gold", amount = 5L });
            WithRows(mine, "attributeAdds", new { attributeId = "speed", amount = -0.5 });
            Scene(mine);
            var hero = Place<AttributeContainer>(new { entityId = "hero" });
            hero.ApplyEffect("mine");
            Engine.Frame(5);
            Assert.AreEqual((10L, 4f), (World.Ledger.Get("hero", "gold"), hero.GetBase("speed")));
            Refused<ArgumentException>(() => Place<AttributeContainer>().ApplyEffect("mine"), "mine", "blank id");
        }

        [Test]
        public void AnEffectKeepsItsFirstDefinitionAndFollowsEdits()
        {
            var (first, rival) = (Haste(), Haste(3));
            (first.name, rival.name) = ("First", "Rival");
            Scene(first, Haste(), rival);
            Logged("'Rival'", "'First'");
            Engine.Send(With(first, new { duration = 20.0 }), "OnValidate");
            Assert.AreEqual(20, World.Effects.GetDefinition("haste").Duration);
        }

        [TestCase("cart", "rider")]
        [TestCase("cart", "")]
        [TestCase("", "rider")]
        public void AChildObjectInheritsEffectsAsItDoesProviders(string parentId, string childId)
        {
            Scene(Haste());
            var cart = Place<AttributeContainer>(new { entityId = parentId });
            var rider = Place<AttributeContainer>(new { entityId = childId });
            rider.gameObject.transform.parent = cart.gameObject.transform;
            AttributeTests.Equip(cart.gameObject, 100);
            cart.ApplyEffect("haste", scale: 2);
            cart.ApplyEffect("haste");
            rider.ApplyEffect("haste", scale: 5);
            Assert.AreEqual((111f, 121f), (cart.GetEffective("speed"), rider.GetEffective("speed")));
            cart.RemoveEffect("haste");
            Assert.AreEqual(115, rider.GetEffective("speed"));
        }

        [Test]
        public void ABaseSettlesWhenGearOrAnEffectStopsRaisingItsBound()
        {
            Scene(Haste());
            World.Attributes.Register(new AttributeDefinition("dash", max: AttributeBound.Of("speed")));
            var hero = Place<AttributeContainer>(new { entityId = "hero" });
            var boots = hero.gameObject.AddComponent<Gear>();
            boots.Collect = (_, id, modifiers) => modifiers.Add(new(id == "speed" ? 10 : 0));
            hero.ApplyEffect("haste");
            Assert.AreEqual(17, hero.SetBase("dash", 99));
            Engine.Frame(10);
            Assert.AreEqual(15, hero.GetBase("dash"));
            boots.enabled = false;
            hero.Settle();
            Assert.AreEqual(5, hero.GetBase("dash"));
        }
    }
}
