using System;
using System.IO;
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
        [TestCase("Sections")]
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
        public void TheMenuSavesAndLoadsTheRunningGame()
        {
            var path = Screen.ChosenFile = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()}.tally");
            World.Flags.SetInt("day", 41);
            Menu("Save World...");
            PlayAgain(() => Menu("Load World..."));
            Logged("Enter play mode");
            Menu("Load World...");
            File.Delete(path);
            Menu("Load World...");
            Logged(path);
            Screen.ChosenFile = "";
            Menu("Load World...");
            Assert.AreEqual(41, World.Flags.GetInt("day"));
        }

        [Test]
        public void FlagsAreEditedInPlaceAndShownAsText()
        {
            World.Flags.SetBool("<b>met", false);
            World.Flags.SetInt("day", 41);
            var window = Open("World Flags");
            Screen.Use(window, "[ ]");
            Screen.Use(window, "41", "42");
            Screen.Use(window, "41", "1.5");
            Contains(Look(window), "day|42|int", "1.5");
            Assert.AreEqual((true, 42), (World.Flags.GetBool("<b>met"), World.Flags.GetInt("day")));
            Screen.Use(window, "Search", "met");
            Contains(Look(window), "1 found|<b>met|[x]|bool", "<b>met: false → true (set)");
        }

        [Test]
        public void ATickingValueIsOneLineUntilItIsCleared()
        {
            var window = Open("World Flags");
            for (var tick = 1; tick <= 99; tick++)
                World.Flags.SetInt("tick", tick);
            World.Reset();
            Screen.Use(window, "Search", " ");
            Contains(Look(window), "Clear|every value was replaced (reset)\ntick: 98 → 99 (set) ×99");
            Screen.Use(window, "Clear");
            StringAssert.EndsWith("Clear|", Look(window));
        }

        [Test]
        public void APausedViewMovesOnlyForAnEditOrASearch()
        {
            World.Flags.SetInt("day", 1);
            var window = Open("World Flags");
            Screen.Use(window, "Pause this view");
            World.Flags.SetInt("day", 2);
            Contains(Look(window), "day|1|");
            Screen.Use(window, "1", "3");
            Contains(Look(window), "day|3|");
        }

        [Test]
        public void RowsKeepTheirPlacesWhileSomeoneTypes()
        {
            World.Flags.SetInt("m", 1);
            var window = Open("World Flags");
            World.Flags.SetInt("a", 0);
            Screen.Use(window, "1", "2");
            EditorGUIUtility.editingTextField = true;
            var whileTyping = Look(window);
            EditorGUIUtility.editingTextField = false;
            Contains(whileTyping, "found|m|2|");
            Screen.Use(window, "2", "3");
            Contains(Look(window), "found|a|0|");
        }

        [Test]
        public void ALongListAndALongTextAreCutAndTheTextCannotBeEdited()
        {
            for (var i = 0; i < 250; i++)
                World.Flags.SetInt($"f{i}", i);
            World.Flags.SetString("diary", new string('x', 300));
            var window = Open("World Flags");
            Contains(Look(window), "The first 200 of 251.");
            var cut = Screen.Draw(window).First(text => text.Contains("xxx"));
            Refused<InvalidOperationException>(() => Screen.Use(window, cut, "y"), "no control");
        }

        [Test]
        public void TheFormSetsAValueThatHasNoRow()
        {
            World.Ledger.Register(new QuantityDefinition("gold"));
            var window = Open("Ledger");
            foreach (var (control, text) in new[] { ("Entity", "hero"), ("Id", "gold"), ("Value", "12"), ("Set", "") })
                Screen.Use(window, control, text);
            Assert.AreEqual(12, World.Ledger.Get("hero", "gold"));
            Look(window);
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
            Contains(Look(window), "Hero #1 / speed|10.0");
            Screen.Use(window, "10.0", "11");
            Screen.Use(window, "Explain");
            Contains(Look(window), "2.0 from \"gear\"", "effective 13");
            Screen.Use(window, "Effective values, which runs providers");
            Contains(Look(window), "Hero #1 / speed|11.0|13.0");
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
            Contains(Look(window), "hero / haste|1|7.5 left", "from \"<b>ale\"");
            Screen.Use(window, "1", "2");
            Contains(Look(window), "hero / haste|2|10.0 left", "1 → 2 (apply)");
            Screen.Use(window, "Reset");
            Assert.IsEmpty(World.Effects.GetActive());
            Screen.Use(window, "Containers with a blank id");
            Contains(Look(window), "Goblin #1 / haste|1|7.5 left");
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
                "Tally/Flags/Flag Definition",
                "Tally/Gameplay Kit Config",
                "Tally/Effects/Effect Definition",
            };
            CollectionAssert.AreEquivalent(expected, menus.OfType<string>());
        }

        private static EditorWindow Open(string title)
        {
            Menu(title);
            Look(EditorWindow.focusedWindow);
            return EditorWindow.focusedWindow;
        }

        private static string Look(EditorWindow window)
        {
            Engine.Send(window, "OnInspectorUpdate");
            return string.Join("|", Screen.Draw(window));
        }
    }
}
