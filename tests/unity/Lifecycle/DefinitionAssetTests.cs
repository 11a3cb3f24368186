using NUnit.Framework;
using StandIn;
using UnityEngine;

namespace Tally.Tests
{
    /// <summary>Assets that share an id, and assets that are edited during play.</summary>
    internal sealed class DefinitionAssetTests : Playing
    {
        [Test]
        public void AGoblinsOwnAssetDoesNotCutTheHerosHealth()
        {
            var health = Attribute("Health", "health", 90);
            AttributeTests.Bound(health, "max", "Attribute", new { attributeId = "maxHealth" });
            var hero = Container(Attribute("Hero Max", "maxHealth", 100), health);
            var goblins = Attribute("Goblin Max", "MaxHealth", 20);
            Container(goblins);
            Container(goblins);
            Logged("'Goblin Max'", "'Hero Max'", "'MaxHealth'", "Starting Values");
            Assert.AreEqual((90f, 100f), (hero.GetEffective("health"), hero.GetEffective("maxHealth")));
        }

        [Test]
        public void ASecondQuantityAssetDoesNotReplaceTheFirst()
        {
            PlaceLedger(Gold("Town Gold", 5));
            PlaceLedger(Gold("Cave Gold", 9)).RegisterAdditional(new[] { Gold("Extra Gold", 1) });
            Logged("'Cave Gold'", "'Town Gold'");
            Logged("'Extra Gold'", "'Town Gold'");
            Assert.AreEqual(5, World.Ledger.Get("hero", "gold"));
        }

        [Test]
        public void AnAssetDoesNotReplaceWhatCodeDefined()
        {
            World.Attributes.Register(new AttributeDefinition("luck", 1));
            Assert.AreEqual(1, Container(Attribute("Luck", "luck", 2)).GetBase("luck"));
            Logged("'Luck'", "code or a definitions file");
        }

        [Test]
        public void AnEqualCopyIsNoRivalAndCodeMayStillReplaceAnAsset()
        {
            var gold = Gold("Gold", 5);
            PlaceLedger(gold);
            PlaceLedger(Gold("Gold in a bundle", 5));
            World.Ledger.Register(new QuantityDefinition("gold", 6));
            Assert.AreEqual(6, PlaceLedger(gold).Ledger.Get("hero", "gold"));
        }

        [TestCase("hero")]
        [TestCase("")]
        public void AnEditedAttributeAppliesAtOnce(string entityId)
        {
            var luck = Attribute("Luck", "luck", 1);
            var hero = Place<AttributeContainer>(new { entityId, definitions = new[] { luck } });
            Edit(luck, new { defaultValue = 2f });
            Edit(Attribute("Unused", "luck", 1), new { defaultValue = 3f });
            Assert.AreEqual(2, hero.GetBase("luck"));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AnEditedQuantityAppliesAndABadEditIsLogged(bool listed)
        {
            var gold = Gold("Gold", 5);
            if (listed)
                PlaceLedger(gold);
            else
                World.Ledger.Register(gold);
            Edit(gold, new { clamp = true, min = 200L });
            Logged("'Gold'", "min 200 is above max 100");
            Edit(gold, new { min = 0L, max = 8L });
            Assert.AreEqual(8, World.Ledger.Add("hero", "gold", 50));
        }

        [Test]
        public void AnEditedDefinitionsFileAppliesAndTheOthersAreLeftAlone()
        {
            static TextAsset File(string id, int initial) =>
                new($"{{\"quantities\": [{{\"id\": \"{id}\", \"initial\": {initial}}}]}}");
            var definitionFiles = new[] { File("gold", 1), File("karma", 1) };
            var config = Asset<GameplayKitConfig>(new { definitionFiles });
            PlayAgain(() => Engine.Assets["GameplayKitConfig"] = config);
            World.Ledger.Register(new QuantityDefinition("karma", 7));
            config.definitionFiles[0] = File("gold", 2);
            EditorHost.Import(Package, "Assets/gold.json");
            Assert.AreEqual((2L, 7L), (World.Ledger.Get("hero", "gold"), World.Ledger.Get("hero", "karma")));
        }

        private static void Edit(Object asset, object values) => Engine.Send(With(asset, values), "OnValidate");

        private static T Named<T>(string name, object values) where T : ScriptableObject
        {
            var asset = Asset<T>(values);
            asset.name = name;
            return asset;
        }

        private static AttributeDefinitionAsset Attribute(string name, string id, float defaultValue) =>
            Named<AttributeDefinitionAsset>(name, new { id, defaultValue });

        private static QuantityDefinitionAsset Gold(string name, long initialValue) =>
            Named<QuantityDefinitionAsset>(name, new { id = "gold", initialValue });

        private static AttributeContainer Container(params AttributeDefinitionAsset[] definitions) =>
            Place<AttributeContainer>(new { definitions });
    }
}
