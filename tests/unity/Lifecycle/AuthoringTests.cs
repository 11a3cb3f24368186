using System;
using System.Linq;
using NUnit.Framework;
using StandIn;

namespace Tally.Tests
{
    /// <summary>Fields on assets, and flags as assets.</summary>
    internal sealed class AuthoringTests : Playing
    {
        [Test]
        public void EveryKindOfAssetGivesItsFields()
        {
            var sword =
                WithFields(Quantity("sword"), ("weight", 3.5), ("price", 120), ("slot", "hand"), ("rare", true));
            PlaceLedger(sword);
            var luck = WithFields(Asset<AttributeDefinitionAsset>(new { id = "luck" }), ("order", 1));
            var cloak = WithFields(Asset<EffectDefinitionAsset>(new { id = "cloak" }), ("order", 2));
            Place<EffectsComponent>(new { attributes = new[] { luck }, definitions = new[] { cloak } });
            Declare(WithFields(Flag("met", false), ("order", 3)));

            var fields = World.Ledger.GetFields("sword").Concat(World.Attributes.GetFields("luck"))
                .Concat(World.Effects.GetFields("cloak")).Concat(World.Flags.GetFields("met"));
            Assert.AreEqual(
                new FlagValue[] { 3.5, 120, "hand", true, 1, 2, 3 }, fields.Select(field => field.Value).ToArray());
        }

        [Test]
        public void AnEditedFieldAppliesAndAnotherValueMakesARival()
        {
            var sword = WithFields(Quantity("sword"), ("price", 1));
            var copy = WithFields(Quantity("sword"), ("price", 1));
            PlaceLedger(sword, copy);
            Engine.Send(WithFields(sword, ("price", 2)), "OnValidate");
            Engine.Send(copy, "OnValidate");
            Logged("already defines 'sword' differently");
            Assert.AreEqual(2, World.Ledger.GetField("sword", "price").AsLong());
        }

        [Test]
        public void TheInspectorNamesABadField()
        {
            Contains(Inspect(WithFields(Quantity("sword"), ("price", 1), ("Price", 2))), "two fields", "'Price'");
            Contains(Inspect(WithFields(Flag("met", false), ("odds", double.NaN))), "Error: ", "NaN");
            Contains(Inspect(Flag("", false)), "Error: ", "empty");
        }

        [Test]
        public void AValueIsDrawnAsItsKindAlone() => Assert.AreEqual(
            new[] { "Float", "0.5" }, Screen.Draw(new DrawnField(Package, "defaultValue", Flag("odds", 0.5))));

        [Test]
        public void FlagAssetsDeclareTheirKeysInWhichCaseCounts()
        {
            World.Flags.SetInt("tries", 2);
            var save = World.Save();
            World.Reset();
            var lives = With(Flag("lives", 3), new { formerKeys = new[] { "tries" } });
            Declare(lives, Flag("Lives", "many"));
            Assert.AreEqual((3, "many"), (World.Flags.GetInt("lives"), World.Flags.GetString("Lives")));
            Refused<ArgumentException>(() => World.Flags.SetBool("lives", true), "lives");

            Engine.Send(With(lives, new { defaultValue = Authored(5) }), "OnValidate");
            Assert.AreEqual(5, World.Flags.GetInt("lives"));
            World.Load(save);
            Assert.AreEqual(2, World.Flags.GetInt("lives"));
            Declare(Flag("lives", 9));
            Logged("already defines 'lives' differently");
        }

        [Test]
        public void TheComponentCanRefuseUndeclaredFlags()
        {
            var definitions = new[] { Flag("met", false) };
            Place<DeclaredFlagsComponent>(new { definitions, refuseUndeclaredFlags = true });
            World.Flags.SetBool("met", true);
            Refused<ArgumentException>(() => World.Flags.SetBool("mte", true), "mte");
        }

        internal static FlagDefinitionAsset Flag(string key, FlagValue value) =>
            Asset<FlagDefinitionAsset>(new { key, defaultValue = Authored(value) });

        private static void Declare(params FlagDefinitionAsset[] definitions) =>
            Place<DeclaredFlagsComponent>(new { definitions });

        private static T WithFields<T>(T asset, params (string Name, FlagValue Value)[] fields) => WithRows(
            asset, "fields", fields.Select(it => (object)new { name = it.Name, value = Authored(it.Value) }).ToArray());

        private static object Authored(FlagValue value)
        {
            var authored = Activator.CreateInstance(Package.GetType("Tally.AuthoredValue"));
            return With(authored, new
            {
                kind = Enum.Parse(Field(authored, "kind").FieldType, $"{value.Kind}"),
                boolValue = value.AsBool(),
                intValue = value.AsLong(),
                floatValue = value.AsDouble(),
                stringValue = value.AsString(),
            });
        }
    }
}
