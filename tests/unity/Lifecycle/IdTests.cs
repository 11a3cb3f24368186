using System.IO;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEditor.IMGUI.Controls;
using UnityEngine;

namespace Tally.Tests
{
    /// <summary>The picker and the constants.</summary>
    internal sealed class IdTests : InProject
    {
        private const string Constants = "Assets/Ids.cs";

        private readonly GameplayKitConfig _config = Configure(Sheet("all", "type,id\nquantity,wood\nattribute,speed"));

        private readonly QuantityDefinitionAsset _gold =
            Import("Assets/Gold.asset", Asset<QuantityDefinitionAsset>(new { id = "gold", displayName = "<b>Coin" }));

        public IdTests()
        {
            Import("Assets/Unfinished.asset", Quantity(""));
            Import("Assets/Haste.asset", EffectTests.Haste());
            Import("Assets/Met.asset", AuthoringTests.Flag("met", false));
        }

        [Test]
        public void ThePickerOffersAssetsAndFilesAndWritesEverySelectedObject() => PlayAgain(() =>
        {
            var shops = new[] { Asset<Shop>(new { }), Asset<Shop>(new { currency = "wood" }) };
            Assert.AreEqual("gold (<\u200Bb>Coin)|wood", Choices("currency", shops));
            Screen.Use(AdvancedDropdown.Shown, "gold (<\u200Bb>Coin)");
            Assert.AreEqual(("gold", "gold"), (shops[0].currency, shops[1].currency));
            Assert.AreEqual("haste", Choices("sold.Array.data[0]", shops));
        });

        [Test]
        public void ThePickerFollowsEditsAndOffersWhatCodeRegistersInPlay()
        {
            var shop = Asset<Shop>(new { });
            Choices("currency", shop);
            Engine.Send(With(_gold, new { id = "silver", displayName = "" }), "OnValidate");
            World.Ledger.Register(new QuantityDefinition("gems"));
            Assert.AreEqual("silver|wood|gems", Choices("currency", shop));
        }

        [TestCase(BindingSource.Quantity, " GOLD", false)]
        [TestCase(BindingSource.Quantity, "glod", true)]
        [TestCase(BindingSource.Quantity, "", false)]
        [TestCase(BindingSource.Flag, "met", false)]
        [TestCase(BindingSource.Flag, "Met", true)]
        [TestCase(BindingSource.Attribute, "gold", true)]
        public void AnIdThatTheStoreLacksIsMarked(BindingSource source, string id, bool isMarked)
        {
            var binding = Engine.Prefab(() => new GameObject("Label").AddComponent<ValueBinding>());
            Assert.AreEqual(isMarked, Drawn("id", With(binding, new { source, id })).Contains("No definition"));
        }

        [Test]
        public void OurOwnIdFieldsHavePickers()
        {
            var effect = WithRows(EffectTests.Haste(), "quantityAdds", new { quantityId = "" });
            Choices("quantityAdds.Array.data[0].quantityId", effect);
            Screen.Use(AdvancedDropdown.Shown, "wood");
            Assert.AreEqual("wood", effect.ToDefinition().Adds[0].Id);
            Assert.AreEqual("speed", Choices("modifiers.Array.data[0].attributeId", effect));
            Assert.AreEqual("speed", Choices("max.attributeId", Asset<AttributeDefinitionAsset>(new { })));
            var hero = Place<AttributeContainer>(new { startingValues = new[] { new StartingValue() } });
            Assert.AreEqual("speed", Choices("startingValues.Array.data[0].attributeId", hero));
        }

        [Test]
        public void AMisusedAttributeSaysSo()
        {
            Contains(Drawn("price", Asset<Shop>(new { })), "needs a string");
            Contains(Drawn("stray", Asset<Shop>(new { })), "names no StoreKind field");
        }

        [Test]
        public void TheMenuWritesEveryIdAndLeavesACurrentFileAlone()
        {
            var refreshes = AssetDatabase.Refreshes;
            Menu("Generate Constants");
            var source = File.ReadAllText(Constants);
            Contains(source, "Gold = \"gold\"", "&lt;b&gt;Coin", "Wood =", "Speed =", "Haste =", "Met =");
            File.WriteAllText(Constants, source.Replace("\n", "\r\n"));
            Menu("Generate Constants");
            Assert.AreEqual(refreshes + 1, AssetDatabase.Refreshes);

            With(_gold, new { id = "silver" });
            Menu("Generate Constants");
            Contains(File.ReadAllText(Constants), "Silver =");
        }

        [Test]
        public void TheConfigNamesTheFileAndTheClass()
        {
            With(_config, new { constantsFile = "Assets/Generated/Keys.cs", constantsClass = "Game.Keys" });
            Menu("Generate Constants");
            Contains(File.ReadAllText("Assets/Generated/Keys.cs"), "namespace Game", "class Keys");
        }

        [Test]
        public void TheMenuReplacesNoScriptOfTheGamesAndWritesNothingFromBadDefinitions()
        {
            File.WriteAllText(Constants, "class Ids {}");
            Menu("Generate Constants");
            Logged(Constants, "did not generate");
            Assert.AreEqual("class Ids {}", File.ReadAllText(Constants));

            File.Delete(Constants);
            With(_config, new { constantsClass = "two words" });
            Menu("Generate Constants");
            Logged("two words");
            With(_config, new { definitionFiles = new[] { Sheet("quantities", "id,max\ngold,lots") } });
            Menu("Generate Constants");
            Logged("mistakes", "row 2");
            Assert.IsFalse(File.Exists(Constants));
        }

        private static string Drawn(string path, Object target) =>
            string.Join("|", Screen.Draw(new DrawnField(Package, path, target)));

        private static string Choices(string path, params Object[] targets)
        {
            Screen.Use(new DrawnField(Package, path, targets), "▾");
            return string.Join("|", Screen.Draw(AdvancedDropdown.Shown));
        }

        internal sealed class Shop : ScriptableObject
        {
            [TallyId(StoreKind.Ledger)]
            public string currency = "";

            public StoreKind goods = StoreKind.Effects;

            [TallyId(nameof(goods))]
            public string[] sold = { "" };

            [TallyId]
            public int price = 1;

            [TallyId("missing")]
            public string stray = "";
        }
    }
}
