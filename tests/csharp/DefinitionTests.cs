using System;
using System.IO;
using System.Linq;
using System.Text;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class DefinitionTests : Fixture
    {
        private const string Sheet = "id;max;weight\nsword;1;2,5\n";

        [Test]
        public void ANumberFieldReadsInAnyFormatOrSaysWhyNot()
        {
            World.Define("quantities.csv", "id,price\na,15\nb,15.00\nc,$15.00\nd,12.5\ne,15g\nf,\n");
            Assert.AreEqual((15L, 15L, 15L, 12.5), (Ledger.GetLongField("a", "price"),
                Ledger.GetLongField("b", "price"), Ledger.GetLongField("c", "price"),
                Ledger.GetNumberField("d", "price")));
            Refused<ArgumentException>(() => Ledger.GetLongField("d", "price"), "12.5, which is not a whole number");
            Refused<ArgumentException>(() => Ledger.GetNumberField("e", "price"), "15g\", which is not a number");
            Refused<ArgumentException>(() => Ledger.GetLongField("f", "price"), "'f' has no field 'price'");
            Refused<ArgumentException>(() => Ledger.GetLongField("a", "prise"), "its fields are [price]");
        }

        [Test]
        public void EachDefinitionCarriesItsFields()
        {
            Ledger.Register(new QuantityDefinition("sword") { Fields = { ["Weight"] = 2.5, ["slot"] = "hand" } });
            Attributes.Register(new AttributeDefinition("luck") { Fields = { ["hidden"] = true } });
            World.Effects.Register(new EffectDefinition("haste") { Fields = { ["tier"] = 2 } });
            Flags.Declare(new FlagDefinition("lives", 3) { Fields = { ["icon"] = "heart" } });
            Consumption.SetFields("wood", Ledger.GetFields("sword"));

            Assert.AreEqual(2.5, Ledger.GetDefinition("sword").Fields["weight"].AsNumber());
            Assert.IsTrue(Attributes.GetDefinition("luck").Fields["hidden"].AsBool());
            Assert.AreEqual(2, World.Effects.GetDefinition("haste").Fields["tier"].AsNumber());
            Assert.AreEqual("heart", Flags.GetDefinition("lives").Fields["icon"].AsString());
            Assert.AreEqual(new[] { "Weight", "slot" }, Consumption.GetFields("wood").Select(it => it.Key).ToList());

            Ledger.Register(new QuantityDefinition("sword"));
            Assert.AreEqual(FlagKind.None, Ledger.GetField("sword", "weight").Kind);
            Refused<ArgumentException>(() => Ledger.GetField("swrod", "weight"), "swrod");
        }

        [Test]
        public void ABadFieldRefusesItsDefinitionWhole()
        {
            Refused<ArgumentException>(
                () => Ledger.Register(new QuantityDefinition("sword") { Fields = { ["weight"] = double.NaN } }));
            Assert.IsFalse(Ledger.IsRegistered("sword"));
        }

        [Test]
        public void ASpreadsheetIsReadFromAFileOrFromBytes()
        {
            File.WriteAllText(PathOf("quantities.csv"), Sheet, Encoding.UTF8);
            World.DefineFromFile(PathOf("quantities.csv"));
            using var other = new World();
            other.Define("quantities", File.ReadAllBytes(PathOf("quantities.csv")));
            Assert.AreEqual(2.5, Ledger.GetField("sword", "weight").AsNumber());
            Assert.AreEqual(Ledger.GetFields("sword"), other.Ledger.GetFields("sword"));
        }

        [Test]
        public void CheckingListsEveryMistakeAndRegistersNothing()
        {
            Assert.IsEmpty(World.CheckDefinitions("quantities.csv", Encoding.UTF8.GetBytes(Sheet)));
            var mistakes = World.CheckDefinitions("quantities.csv", "id,max\nsword,many\nbow,1\naxe,few\n");
            Assert.AreEqual(
                new[] { "quantities 0 sword max 2", "quantities 2 axe max 4" },
                mistakes.Select(it => $"{it.List} {it.Entry} {it.Id} {it.Field} {it.Line}").ToList());
            StringAssert.Contains("many", mistakes[0].Message);
            Assert.IsFalse(Ledger.IsRegistered("sword") || Ledger.IsRegistered("bow"));
        }

        [Test]
        public void IdsAreOfferedAndWrittenAsConstants()
        {
            var choice = World.GetIdChoices(search: "KAR").Single();
            Assert.AreEqual((StoreKind.Ledger, "karma"), (choice.Store, choice.Id));
            StringAssert.Contains("Karma = \"karma\"", World.GenerateConstants(className: "Game.Ids"));
            StringAssert.Contains("QUANTITY_KARMA", World.GenerateConstants(SourceLanguage.GdScript));
            StringAssert.Contains("kKarma", World.GenerateConstants(SourceLanguage.Cpp));
        }
    }
}
