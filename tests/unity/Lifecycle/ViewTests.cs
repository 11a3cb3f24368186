using System;
using System.Globalization;
using System.Linq;
using NUnit.Framework;
using Tally.Inspection;

namespace Tally.Tests
{
    /// <summary>The windows' logic, with no engine running, in a culture that writes 1.5 as 1,5.</summary>
    internal sealed class ViewTests : IDisposable
    {
        private readonly CultureInfo _culture = CultureInfo.CurrentCulture;
        private readonly World _world = new();

        public ViewTests()
        {
            CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            _world.Define(@"{
                ""quantities"": [{""id"": ""Gold""}, {""id"": ""karma"", ""min"": -9, ""max"": 9}],
                ""attributes"": [{""id"": ""speed"", ""default"": 1.5, ""max"": 3}],
                ""resources"": [{""id"": ""wood""}]
            }");
        }

        public void Dispose()
        {
            CultureInfo.CurrentCulture = _culture;
            _world.Dispose();
        }

        [Test]
        public void SearchMatchesEveryWordInAnyCase()
        {
            using var view = new LedgerView(_world);
            view.Set("hero", "gold", "5");
            view.Set("smith", "karma", "50");
            Assert.AreEqual("hero Gold 5|hero karma 0|smith Gold 0|smith karma 9", Table(view));
            view.Search = " gOLD  her";
            Assert.AreEqual(("hero Gold 5", "1 found"), (Table(view), view.Summary));
        }

        [Test]
        public void LongListsAreCutAndSaySo()
        {
            using var view = new FlagsView(_world);
            for (var i = 0; i < StoreView.MostRows; i++)
                _world.Flags.SetInt($"f{i}", i);
            view.Refresh();
            Assert.AreEqual("200 found", view.Summary);
            view.Set("", "last", "1");
            Assert.AreEqual((200, "The first 200. Search to see others."), (view.Rows.Count, view.Summary));
            Assert.AreEqual((50, "last: unset → 1 (Set)"), (view.Recent.Count(), view.Recent.First()));
        }

        [TestCase("hero", "gold", "1,5", "whole number")]
        [TestCase("hero", "gold", "9223372036854775808", "whole number")]
        [TestCase("hero", "glod", "1", "glod")]
        [TestCase("", "gold", "1", "empty")]
        public void ARefusedEditChangesNothingAndSaysWhy(string entity, string id, string text, string word)
        {
            using var view = new LedgerView(_world);
            view.Set(entity, id, text);
            StringAssert.Contains(word, view.Message);
            Assert.IsEmpty(_world.Ledger.GetAllTouched());
            view.Set("hero", "gold", "1");
            Assert.AreEqual("", view.Message);
        }

        [Test]
        public void TheLedgerExplainsResetsAndRecords()
        {
            using var view = new LedgerView(_world);
            view.Set("hero", "karma", "4");
            view.Explain(view.Rows[1]);
            Assert.AreEqual("hero / karma\ninitial value 0\nmin -9\nmax 9\ntouched, so saved", view.Message);
            view.Reset(view.Rows[1]);
            _world.Flags.Clear();
            _world.Reset();
            Assert.AreEqual(
                "every value was replaced (Reset)|hero / karma: 4 → 0 (Reset)|hero / karma: 0 → 4 (Set)",
                string.Join("|", view.Recent));
        }

        [TestCase("TRUE", FlagKind.Bool, "True")]
        [TestCase("9007199254740993", FlagKind.Int, "9007199254740993")]
        [TestCase("0.1234567890123", FlagKind.Float, "0.1234567890123")]
        [TestCase("\"1\"", FlagKind.String, "1")]
        [TestCase("NaN", FlagKind.String, "NaN")]
        public void ANewFlagTakesItsKindFromTheText(string text, FlagKind kind, string shown)
        {
            using var view = new FlagsView(_world);
            view.Set("", "flag", text);
            Assert.AreEqual((kind, shown), (_world.Flags.Get("flag").Kind, view.Rows[0].Text));
        }

        [Test]
        public void EditingAFlagKeepsItsKind()
        {
            using var view = new FlagsView(_world);
            view.Set("", "a", "0.5");
            view.Set("", "b", "text");
            view.Set("", "c", "1");
            foreach (var row in view.Rows)
                view.Edit(row, row.Id == "c" ? "1.5" : "2");
            Assert.AreEqual(
                new FlagValue[] { 2.0, "2", 1 }, _world.Flags.GetAll().Select(flag => flag.Value).ToArray());
            view.Reset(view.Rows[0]);
            Assert.IsFalse(_world.Flags.Has("a"));
        }

        [Test]
        public void RowsKeepTheirPlacesWhileSomeoneTypes()
        {
            using var view = new FlagsView(_world);
            view.Set("", "m", "1");
            _world.Flags.SetInt("a", 0);
            _world.Flags.SetInt("m", 2);
            view.Poll(typing: true);
            Assert.AreEqual("m 2", Table(view));
            view.Poll(typing: false);
            Assert.AreEqual("a 0|m 2", Table(view));
        }

        [Test]
        public void ConsumptionShowsRatesAndHowTheyMoved()
        {
            using var view = new ConsumptionView(_world);
            view.Refresh();
            _world.Consumption.Add("wood", 3);
            _world.Consumption.Update();
            _world.Consumption.Add("wood", 2);
            view.Refresh();
            view.Edit(view.Rows[0], "40");
            Assert.AreEqual(new[] { "wood: 96 → 40 (per day)", "wood: 0 → 96 (per day)" }, view.Recent.ToArray());
            view.Explain(view.Rows[0]);
            StringAssert.StartsWith("wood\n40 per day, before rounding\n2 accumulated", view.Message);
            view.Reset(view.Rows[0]);
            Assert.AreEqual(("0", "0 accumulated"), (view.Rows[0].Text, view.Rows[0].Detail));
        }

        [Test]
        public void AttributesExplainEachModifierOrWhyTheyCannot()
        {
            using var view = new AttributesView(_world, () => new[] { "hero" });
            _world.Effects.Register(new EffectDefinition("boots") { Modifiers = { new("speed", 2.25f) } });
            _world.Effects.Apply("hero", "boots");
            view.Set("cart", "speed", "0.5");
            Assert.AreEqual("cart speed 0.5|hero speed 1.5", Table(view));
            view.Explain(view.Rows[1]);
            StringAssert.Contains("no combiner", view.Message);
            _world.Attributes.SetCombiner(ModifierCombiners.Additive);
            view.Explain(view.Rows[1]);
            Assert.AreEqual(
                "hero / speed\nbase 1.5\n2.25 from boots (kind 0, order 0)\ncombined 3.75\nmax 3\neffective 3",
                view.Message);
        }

        [Test]
        public void ADisposedViewHearsNothing()
        {
            var view = new FlagsView(_world);
            view.Dispose();
            _world.Flags.SetBool("met", true);
            _world.Reset();
            Assert.IsEmpty(view.Recent);
        }

        private static string Table(StoreView view) =>
            string.Join("|", view.Rows.Select(row => $"{row.Entity} {row.Id} {row.Text}".Trim()));
    }
}
