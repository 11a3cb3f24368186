using System;
using System.Collections.Generic;
using System.Globalization;
using NUnit.Framework;
using StandIn;
using TMPro;
using UnityEngine;
using UnityEngine.UI;
using Object = UnityEngine.Object;
using Text = UnityEngine.UI.Text;

namespace Tally.Tests
{
    internal sealed class BindingTests : Playing
    {
        private const BindingSource Stat = BindingSource.Attribute;

        [Test]
        public void ALabelWaitsForItsIdAndFollowsWritesLoadsRollbacksAndResets()
        {
            var label = Bound<TextMeshProUGUI>(new { id = "gold", format = "<b>{value}</b> gold" });
            Assert.AreEqual("", label.text);
            World.Ledger.Register(new QuantityDefinition("gold", 5));
            Assert.AreEqual("<b>5</b> gold", label.text);
            World.Ledger.Add("player", "gold", 2);
            var save = World.Save();
            using var snapshot = World.Snapshot();
            foreach (var restore in new Action[] { () => World.Load(save), () => World.Rollback(snapshot) })
            {
                World.Reset();
                Assert.AreEqual("<b>5</b> gold", label.text);
                restore();
                Assert.AreEqual("<b>7</b> gold", label.text);
            }
        }

        [Test]
        public void ItRestsWhileDisabledAndEndsWithItsObject()
        {
            var label = Bound<Text>(new { source = BindingSource.Flag, id = "day" });
            label.gameObject.SetActive(false);
            World.Flags.SetInt("day", 1);
            Assert.AreEqual("", label.text);
            label.gameObject.SetActive(true);
            Assert.AreEqual("1", label.text);
            Object.DestroyImmediate(label.gameObject);
            World.Flags.SetInt("day", 2);
            Assert.AreEqual("1", label.text);
        }

        [Test]
        public void APlayersTextIsNeverMarkup()
        {
            const string Name = @"<size=900>\u003Cb>{full}";
            var label = Bound<TextMeshProUGUI>(new { source = BindingSource.Flag, id = "name" });
            World.Flags.SetString("name", Name);
            Assert.AreEqual("<\u200Bsize=900>\\\u200Bu003Cb>{full}", label.text);
        }

        [TestCase("N0", 1250L, "1.250")]
        [TestCase("D3", 7L, "007")]
        [TestCase("0.##", 9007199254740993L, "9007199254740993")]
        [TestCase("0.##", 0.126, "0,13")]
        public void NumbersTakeTheFormatAndThePlayersCulture(string numberFormat, object value, string shown)
        {
            var label = Bound<Text>(new { source = BindingSource.Flag, id = "n", numberFormat });
            var culture = CultureInfo.CurrentCulture;
            CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            World.Flags.Set("n", value is long whole ? whole : (FlagValue)(double)value);
            CultureInfo.CurrentCulture = culture;
            Assert.AreEqual(shown, label.text);
        }

        [Test]
        public void BarsSpanEmptyToFullAndASliderIsNotNotified()
        {
            World.Ledger.Register(new QuantityDefinition("karma"));
            var settings = new { id = "karma", empty = -100.0 };
            var image = Bound<Image>(settings, bar => bar.type = Image.Type.Filled);
            var slider = Bound<Slider>(settings, bar => bar.maxValue = 8);
            slider.onValueChanged.AddListener(_ => Assert.Fail("notified"));
            World.Ledger.Set("player", "karma", 50);
            Assert.AreEqual((0.75f, 6f), (image.fillAmount, slider.value));
            World.Ledger.Set("player", "karma", -500);
            Assert.AreEqual((0f, 0f), (image.fillAmount, slider.value));
        }

        [Test]
        public void ACheckBoxAndTheEventsFollowAFlag()
        {
            var (box, heard) = (Bound<Toggle>(new { source = BindingSource.Flag, id = "met" }), new List<object>());
            var binding = box.GetComponent<ValueBinding>();
            binding.TextChanged.AddListener(heard.Add);
            binding.FractionChanged.AddListener(fraction => heard.Add(fraction));
            binding.IsOnChanged.AddListener(isOn => heard.Add(isOn));
            World.Flags.SetBool("met", true);
            Assert.IsTrue(box.isOn);
            World.Flags.Unset("met");
            Assert.AreEqual(new object[] { "true", 1f, true, "", 0f, false }, heard);
        }

        [Test]
        public void AListenerMayHideTheBindingAtItsFirstValue()
        {
            var label = Bound<Text>(new { source = BindingSource.Flag, id = "quest" },
                each => each.GetComponent<ValueBinding>().IsOnChanged.AddListener(each.gameObject.SetActive));
            World.Flags.SetString("quest", "The mill");
            Assert.AreEqual("", label.text);
            label.gameObject.SetActive(true);
            Assert.AreEqual("The mill", label.text);
        }

        [TestCase("goblin")]
        [TestCase("")]
        public void AHealthLabelFollowsTheContainerAboveIt(string entityId)
        {
            var startingValues = new[] { new StartingValue { attributeId = "maxHealth", value = 20 } };
            var goblin = Place<AttributeContainer>(new { entityId, startingValues });
            var label = Bound<Text>(
                new { source = Stat, entityId = "", id = "health", fullId = "maxHealth", format = "{value}/{full}" });
            label.GetComponent<Transform>().parent = goblin.gameObject.transform;
            World.Define("attributes.csv", "id,default\nhealth,15\nmaxHealth,99");
            Engine.Frame();
            Assert.AreEqual(("15/20", 0.75f), (label.text, label.GetComponent<ValueBinding>().Fraction));

            World.Attributes.SetBase("chief", "health", 3);
            goblin.EntityId = "chief";
            World.Attributes.SetBase("goblin", "health", 1);
            Assert.AreEqual("3/20", label.text);
        }

        [Test]
        public void AnAttributeShowsWithItsEffectsUnlessTheBaseIsAskedFor()
        {
            World.Attributes.Register(new AttributeDefinition("speed", 5));
            World.Effects.Register(new EffectDefinition("haste") { Modifiers = { new("speed", 2) } });
            var effective = Bound<Text>(new { source = Stat, id = "speed" });
            var plain = Bound<Text>(new { source = Stat, id = "speed", showsBase = true });
            World.Effects.Apply("player", "haste");
            Engine.Frame();
            Engine.Frame();
            Logged("combiner");
            Assert.IsEmpty(Engine.Problems);
            World.Attributes.SetCombiner(ModifierCombiners.Additive);
            Engine.Frame();
            Assert.AreEqual(("7", "5"), (effective.text, plain.text));
            World.Attributes.AddBase("player", "speed", 1);
            Assert.AreEqual(("8", "6"), (effective.text, plain.text));
        }

        [TestCase("goblin")]
        [TestCase("")]
        public void AnEffectShowsItsStacksOrItsTimeLeft(string entityId)
        {
            var goblin = Place<AttributeContainer>(new { entityId });
            var labels = Array.ConvertAll(new[] { false, true }, showsTimeLeft =>
                Bound<Text>(new { source = BindingSource.Effect, entityId = "", id = "haste", showsTimeLeft }));
            Array.ForEach(labels, label => label.GetComponent<Transform>().parent = goblin.gameObject.transform);
            Shows("", "");
            World.Effects.Register(new EffectDefinition("haste", duration: 10));
            Shows("0", "0");
            goblin.ApplyEffect("haste");
            World.Effects.Advance(4);
            Shows("1", "6");

            void Shows(params string[] texts)
            {
                Engine.Frame();
                Assert.AreEqual(texts, Array.ConvertAll(labels, label => label.text));
            }
        }

        [Test]
        public void AContainersObserverEndsWithItsSubscriptionItsScriptOrTheContainer()
        {
            World.Attributes.Register(new AttributeDefinition("speed", 1));
            var (hero, script, heard) = (AttributeTests.Hero("hero"), Place<Speedometer>(), new List<float>());
            hero.ObserveBase("speed", heard.Add).Dispose();
            hero.ObserveBase("speed", script.Show);
            hero.ObserveBase("speed", heard.Add);
            Object.DestroyImmediate(script);
            hero.SetBase("speed", 2);
            hero.EntityId = "knight";
            var count = heard.Count;
            Object.DestroyImmediate(hero);
            World.Attributes.SetBase("knight", "speed", 3);
            Assert.AreEqual((1, 4, 4), (script.Calls, count, heard.Count));
        }

        [Test]
        public void BindAndTheInspectorSwitchToAnotherValue()
        {
            World.Define("quantities.csv", "id,initial\ngold,1\nwood,2");
            var label = Bound<Text>(new { });
            var binding = label.GetComponent<ValueBinding>();
            binding.Bind(BindingSource.Quantity, "smith", "gold");
            Engine.Frame();
            Assert.AreEqual("1", label.text);
            Screen.Use(EditorHost.Inspect(With(binding, new { id = "wood" })), "fields", method: "OnInspectorGUI");
            World.Ledger.Set("smith", "gold", 9);
            Assert.AreEqual("2", label.text);
        }

        [Test]
        public void ABindingThatCanShowNothingSaysWhy()
        {
            Bound<Text>(new { id = new string('x', 5000) });
            Logged("'Label'", "shows nothing", "id");
            Bound<Text>(new { });
            Bound<Text>(new { entityId = "", id = "gold" });
            Engine.Frame();
            Logged("no Id");
            Logged("Attribute Container");
        }

        private static T Bound<T>(object settings, Action<T> setUp = null) where T : Component => Engine.Load(() =>
        {
            var owner = new GameObject("Label");
            With(owner.AddComponent<ValueBinding>(), settings);
            var control = owner.AddComponent<T>();
            setUp?.Invoke(control);
            return control;
        });

        internal sealed class Speedometer : MonoBehaviour
        {
            public int Calls;

            public void Show(float speed) => Calls++;
        }
    }
}
