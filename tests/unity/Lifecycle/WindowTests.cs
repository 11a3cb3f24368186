using System.Linq;
using System.Reflection;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tally.Tests
{
    internal sealed class WindowTests : Playing
    {
        [TestCase("World Flags")]
        [TestCase("Ledger")]
        [TestCase("Consumption")]
        [TestCase("Attributes")]
        [TestCase("Effects")]
        public void AWindowFollowsPlayMode(string title)
        {
            var window = Open(title);
            Contains(Look(window), "0 found");
            PlayAgain(() =>
            {
                Contains(Screen.Draw(window)[0], "Enter play mode");
                Contains(Look(window), "Enter play mode");
            });
            Contains(Look(window), "0 found");
        }

        [Test]
        public void FlagsAreEditedInPlaceAndShownAsText()
        {
            World.Flags.SetBool("<b>met", false);
            World.Flags.SetInt("day", 41);
            var window = Open("World Flags");
            Screen.Use(window, "[ ]");
            Screen.Use(window, "41", "42");
            Assert.AreEqual((true, 42), (World.Flags.GetBool("<b>met"), World.Flags.GetInt("day")));
            Screen.Use(window, "Search", "met");
            Contains(Look(window), "1 found|<b>met|[x]|Bool", "<b>met: False → True");
        }

        [Test]
        public void TheFormSetsAValueThatHasNoRow()
        {
            World.Ledger.Register(new QuantityDefinition("gold"));
            var window = Open("Ledger");
            foreach (var (control, text) in new[] { ("Entity", "hero"), ("Id", "gold"), ("Value", "12"), ("Set", "") })
                Screen.Use(window, control, text);
            Assert.AreEqual(12, World.Ledger.Get("hero", "gold"));
            Screen.Use(window, "Reset");
            Assert.AreEqual(0, World.Ledger.Get("hero", "gold"));
        }

        [Test]
        public void TransientContainersAreShownUntilTheyAreDestroyed()
        {
            World.Attributes.Register(new AttributeDefinition("speed", 10));
            var hero = AttributeTests.Hero("");
            AttributeTests.Equip(hero.gameObject, 2);
            var window = Open("Attributes");
            Screen.Use(window, "Containers with a blank id");
            Contains(Look(window), "Hero #1|speed|10");
            Screen.Use(window, "10", "11");
            Screen.Use(window, "Explain");
            Contains(Look(window), "2 from gear", "effective 13");
            Object.DestroyImmediate(hero.gameObject);
            Screen.Use(window, "Search", "hero");
            Contains(Look(window), "0 found");
        }

        [Test]
        public void EffectsAreShownWithTheirTimeAndEditedByStacks()
        {
            EffectTests.Scene(EffectTests.Haste());
            Place<AttributeContainer>(name: "Goblin").ApplyEffect("haste");
            World.Effects.Apply("hero", "haste", "<b>ale");
            Engine.Frame(2.5f);
            var window = Open("Effects");
            Screen.Use(window, "Explain");
            Contains(Look(window), "hero|haste|1|7.5 left", "from <b>ale");
            foreach (var (shown, typed) in new[] { ("1", "3"), ("3", "2"), ("2", "4") })
                Screen.Use(window, shown, typed);
            Contains(Look(window), "hero|haste|2|10 left", "from 0 to 3 stacks", "(Apply)");
            Screen.Use(window, "Reset");
            Assert.IsEmpty(World.Effects.GetActive());
            Screen.Use(window, "Containers with a blank id");
            Contains(Look(window), "Goblin #1|haste|1|7.5 left");
        }

        [Test]
        public void TheInspectorSaysWhyAnAssetWouldNotRegister()
        {
            var outside = Asset<QuantityDefinitionAsset>(new { id = "karma", clamp = true, initialValue = 101L });
            Assert.AreEqual("fields", Inspect(Quantity("gold")));
            Contains(Inspect(Quantity("gold"), outside), "Error: ", "101 is above max 100");
            Contains(Inspect(Quantity(" ")), "Error: ", "empty");
            var undefined = Asset<AttributeDefinitionAsset>(new { id = "speed", defaultValue = float.NaN });
            Contains(Inspect(undefined), "Error: ", "NaN");
            Assert.AreEqual("fields", Inspect(EffectTests.Haste()));
            Contains(Inspect(EffectTests.Haste(-1)), "Error: ", "haste");
        }

        [Test]
        public void EveryAssetHasACreateMenu()
        {
            var menus =
                Package.GetTypes().Select(type => type.GetCustomAttribute<CreateAssetMenuAttribute>()?.menuName);
            var expected = new[]
            {
                "Tally/Quantities/Quantity Definition",
                "Tally/Attributes/Attribute Definition",
                "Tally/Gameplay Kit Config",
                "Tally/Effects/Effect Definition",
            };
            CollectionAssert.AreEquivalent(expected, menus.OfType<string>());
        }

        private static EditorWindow Open(string title)
        {
            Engine.Marked<MenuItem>(Package)
                .Single(item => item.GetCustomAttribute<MenuItem>().menuItem == $"Tools/Tally/{title}")
                .Invoke(null, null);
            Look(EditorWindow.focusedWindow);
            return EditorWindow.focusedWindow;
        }

        private static string Look(EditorWindow window)
        {
            Engine.Send(window, "OnInspectorUpdate");
            return string.Join("|", Screen.Draw(window));
        }

        private static string Inspect(params Object[] assets) =>
            string.Join("|", Screen.Draw(EditorHost.Inspect(assets), "OnInspectorGUI"));
    }
}
