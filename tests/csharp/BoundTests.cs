using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>C# reads a bound that is another attribute by itself. <c>Explain</c> leaves that to the library.</summary>
    internal sealed class BoundTests : Fixture
    {
        private Action<string> _onAsking = _ => { };

        public BoundTests()
        {
            World.Define(@"{""attributes"": [
                {""id"": ""floor""},
                {""id"": ""maxHealth"", ""default"": 100, ""min"": 1},
                {""id"": ""health"", ""default"": 100,
                 ""min"": {""attribute"": ""floor""}, ""max"": {""attribute"": ""maxHealth""}},
                {""id"": ""maxShield"", ""default"": 100, ""max"": {""attribute"": ""cap""}},
                {""id"": ""shield"", ""default"": 500, ""min"": 0, ""max"": {""attribute"": ""maxShield""}},
                {""id"": ""cap"", ""default"": 150}
            ]}");
            Attributes.SetCombiner(ModifierCombiners.Additive);
            Attributes.AddProvider("p", new Gear(this));
        }

        [TestCase("health", "maxHealth", 100, 100)]
        [TestCase("health", "maxHealth", 30, 50)]
        [TestCase("health", "floor", 110, 110)]
        [TestCase("health", "floor", 200, 200)]
        [TestCase("shield", "maxShield", 100, 120)]
        [TestCase("shield", "maxShield", 900, 150)]
        public void AReadFollowsItsBounds(string id, string bound, int value, int expected)
        {
            Repeat(() => Attributes.GetEffective("p", id));
            Attributes.SetBase("p", bound, value);
            Repeat(() => Assert.AreEqual(expected, Attributes.GetEffective("p", id)));
            Assert.AreEqual(expected, Attributes.GetEffective(World.GetEntityKey("p"), id));
            Assert.AreEqual(expected, Attributes.Explain("p", id).Value);
        }

        [Test]
        public void ABoundIsListedBeforeWhatItBounds() => CollectionAssert.AreEqual(
            new[] { "cap", "maxShield", "shield" },
            Attributes.RegisteredBoundsFirst.Where(id => id is "shield" or "maxShield" or "cap"));

        [Test]
        public void AWriteIsClampedAndHeardOnce()
        {
            var heard = new List<float>();
            Attributes.BaseValueChanged += (_, _, _, after) => heard.Add(after);
            Repeat(() => Attributes.AddBase("p", "health", 15));
            Attributes.SetBase(World.GetEntityKey("p"), "health", -5);
            Attributes.SetBase("p", "shield", 1000);
            CollectionAssert.AreEqual(new float[] { 115, 120, 0, 120 }, heard);
        }

        [Test]
        public void AWriteTakesItsBoundInFullPrecision()
        {
            World.Define(@"{""attributes"": [
                {""id"": ""most"", ""default"": 0.1}, {""id"": ""part"", ""max"": {""attribute"": ""most""}}
            ]}");
            Repeat(() => Attributes.SetBase("q", "part", 1));
            StringAssert.Contains(":0.1}", Attributes.SaveSection());
        }

        [Test]
        public void AProviderOfTheBoundThatReadsTheBoundedValueIsACycle()
        {
            Repeat(() => Attributes.GetEffective("p", "health"));
            _onAsking = id => _ = id == "maxHealth" ? Attributes.GetEffective("p", "health") : 0;
            Refused(TallyError.Cycle, () => Attributes.GetEffective("p", "health"), "p/health -> p/maxHealth -> p/health");
            Refused(TallyError.Cycle, () => Attributes.AddBase("p", "health", -1), "p/maxHealth -> p/health -> p/maxHealth");
            _onAsking = id => _ = id == "floor" ? Attributes.GetEffective("p", "speed") : 0;
            Assert.AreEqual(100, Attributes.GetEffective("p", "health"));
        }

        [Test]
        public void ABoundThatIsNotRegisteredIsNamed()
        {
            Attributes.Register(new AttributeDefinition("mana", 0, 0, AttributeBound.Of("maxMana")));
            var words = new[] { "a bound of attribute 'mana' of 'p'", "maxMana" };
            Refused<ArgumentException>(() => Attributes.GetEffective("p", "mana"), words);
            Refused<ArgumentException>(() => Attributes.AddBase("p", "mana", 1), words);
            Attributes.Register(new AttributeDefinition("maxMana", 3));
            Assert.AreEqual(3, Attributes.AddBase("q", "mana", 9));
        }

        [Test]
        public void AProviderMayRemoveTheEntityThatIsBeingWritten()
        {
            Repeat(() => Attributes.AddBase("p", "health", -10));
            _onAsking = id =>
            {
                _onAsking = _ => { };
                World.RemoveEntity("p");
            };
            Assert.AreEqual(95, Attributes.AddBase("p", "health", -5));
        }

        /// <summary>Adds 20 to each maximum.</summary>
        private sealed class Gear : IModifierProvider
        {
            private readonly BoundTests _tests;

            public Gear(BoundTests tests) => _tests = tests;

            public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> results)
            {
                _tests._onAsking(attributeId);
                if (attributeId.StartsWith("max", StringComparison.Ordinal))
                    results.Add(new AttributeModifier(20));
            }
        }
    }
}
