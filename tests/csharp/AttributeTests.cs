using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class AttributeTests : Fixture
    {
        [Test]
        public void BasesWorkByNameAndByKeyAndRaiseChanges()
        {
            var (p, speed, heard) = (World.GetEntityKey("p"), Attributes.GetKey("speed"), new List<string>());
            Attributes.BaseValueChanged += (entity, id, before, after) => heard.Add($"{entity} {id} {before}>{after}");
            Assert.AreEqual((2f, 5f), (Attributes.SetBase(p, speed, 2), Attributes.AddBase("p", " SPEED", 3)));
            Assert.AreEqual((6f, 6f), (Attributes.AddBase(p, speed, 1), Attributes.GetBase("p", speed)));
            CollectionAssert.AreEqual(new[] { ("p", "Speed", 6f) }, Attributes.GetAllTouched());
            CollectionAssert.AreEqual(new[] { "p", "Speed" }, Attributes.Entities.Concat(Attributes.GetTouched(p)));
            Assert.AreEqual((1f, 1f), (Attributes.ResetBase(p, "speed"), Attributes.GetBase(p, speed)));
            CollectionAssert.AreEqual(new[] { "p Speed 1>2", "p Speed 2>5", "p Speed 5>6", "p Speed 6>1" }, heard);
        }

        [Test]
        public void ABaseBeyondAFloatsRangeReadsAsTheLargestFloat()
        {
            Attributes.SetBase("p", "speed", float.MaxValue);
            Assert.AreEqual(float.MaxValue, Attributes.AddBase("p", "speed", float.MaxValue));
        }

        [Test]
        public void OnlyAChangeSinceTheLastSaveIsDirty()
        {
            Attributes.SetBase("p", "speed", 2);
            Assert.IsTrue(Attributes.IsDirty);
            World.Save();
            Assert.IsFalse(Attributes.IsDirty);
        }

        [Test]
        public void ADefinitionReadsBack()
        {
            Attributes.Register(new AttributeDefinition("Health", 20, 0, AttributeBound.Of("max.health"))
            {
                DisplayName = "Vie",
                Description = "Hit points",
                FormerIds = new[] { "hp" },
            });
            var read = Attributes.GetDefinition("health");
            Assert.AreEqual(("Health", 20f, "Vie", "Hit points"), (read.Id, read.DefaultValue, read.DisplayName, read.Description));
            Assert.AreEqual((0f, "max.health", "hp"), (read.Min.Value.Value, read.Max.AttributeId, read.FormerIds.Single()));
            Assert.AreEqual(default(AttributeBound), Attributes.GetDefinition("speed").Min);
            CollectionAssert.AreEqual(new[] { "Speed", "Health" }, Attributes.Registered);
            Assert.IsTrue(Attributes.IsRegistered("HEALTH") && !Attributes.IsRegistered("hp"));
        }

        [Test]
        public void ExplainKeepsEachModifierAcrossNestedReads()
        {
            var (boots, curse) = (new AttributeModifier(2, 3, 4, "boots"), new AttributeModifier(-1));
            Attributes.Register(new AttributeDefinition("cap", 2));
            Attributes.Register(new AttributeDefinition("dash", 1, 0, AttributeBound.Of("cap")));
            Attributes.SetCombiner(ModifierCombiners.Additive);
            Attributes.AddProvider("p", new Provider(boots));
            Attributes.AddProvider("p", new Provider((entity, id, modifiers) =>
            {
                modifiers.Add(curse);
                if (id == "dash")
                    modifiers.Add(new AttributeModifier(Attributes.GetEffective(entity, "speed"), source: "speed"));
            }));
            var how = Attributes.Explain("p", "dash");
            CollectionAssert.AreEqual(new[] { boots, curse, new AttributeModifier(2, source: "speed") }, how.Modifiers);
            Assert.AreEqual((1f, 4f, 0f, 3f, 3f), (how.Base, how.Combined, how.Min.Value, how.Max.Value, how.Value));
            Assert.IsNull(Attributes.Explain("p", "speed").Max);
        }

        [Test]
        public void ACombinerSeesEveryFieldOfManyModifiers()
        {
            var given = Enumerable.Range(0, 100).Select(i => new AttributeModifier(i + 0.1f, -i, i, $"s{i}")).ToList();
            Attributes.AddProvider("p", new Provider((_, _, modifiers) => modifiers.AddRange(given)));
            Attributes.SetCombiner("p", new Combiner((_, modifiers) => modifiers.SequenceEqual(given) ? 7 : 0));
            Assert.AreEqual(7, Attributes.GetEffective("p", "speed"));
        }

        [Test]
        public void AProviderThatThrowsIsLoggedOnceAndLosesAllThatItGave()
        {
            Attributes.SetCombiner(ModifierCombiners.Additive);
            Attributes.AddProvider("p", new Provider((_, _, modifiers) =>
            {
                modifiers.Add(new AttributeModifier(100));
                throw new TimeoutException();
            }));
            Attributes.AddProvider("p", new Provider(new AttributeModifier(float.NaN)));
            Attributes.AddProvider("p", new Provider(new AttributeModifier(2)));
            var how = Attributes.Explain("p", "speed");
            Assert.AreEqual((3f, 2), (how.Value, how.FailedProviders));
            Assert.IsInstanceOf<TimeoutException>(TakeErrors().Single());
            StringAssert.Contains("finite", Warnings.Single());

            Warnings.Clear();
            Repeat(() => Assert.AreEqual(3, Attributes.GetEffective("p", "speed")));
            Assert.AreEqual((3, 3), (TakeErrors().Count, Warnings.Count));
        }

        [Test]
        public void ACombinersExceptionIsTheCauseOfTheFailedRead()
        {
            var failure = new TimeoutException();
            Attributes.AddProvider("p", new Provider(new AttributeModifier(2)));
            Attributes.SetCombiner(new Combiner((_, _) => throw failure));
            Assert.AreSame(failure, Refused<TallyException>(() => Attributes.GetEffective("p", "speed")).InnerException);
            Attributes.SetCombiner(new Combiner((_, _) => float.NaN));
            Assert.IsNull(Refused<TallyException>(() => Attributes.GetEffective("p", "speed"), "NaN").InnerException);
            Attributes.SetCombiner(null);
            Refused(TallyError.NoCombiner, () => Attributes.GetEffective("p", "speed"), "Speed");
        }

        [Test]
        public void AProviderThatReadsItsOwnAttributeIsOneCycleError()
        {
            using (Attributes.AddProvider("p", new Provider((entity, id, _) => Attributes.GetEffective(entity, id))))
                Refused(TallyError.Cycle, () => Attributes.GetEffective("p", "speed"), "p/Speed -> p/Speed");
            Assert.AreEqual(1, Attributes.GetEffective("p", "speed"));
        }

        [Test]
        public void AChildStopsCollectingWhenItsParentIsCleared()
        {
            Attributes.SetCombiner(ModifierCombiners.Additive);
            Attributes.AddProvider("party", new Provider(new AttributeModifier(2)));
            Attributes.SetParent("p", "party");
            Assert.AreEqual(3, Attributes.GetEffective(World.GetEntityKey("p"), Attributes.GetKey("speed")));
            Attributes.ClearParent("p");
            Assert.AreEqual(1, Attributes.GetEffective("p", "speed"));
        }

        [Test]
        public void TheShippedCombinersAddOrScale()
        {
            const int Percent = ModifierCombiners.Percent;
            var modifiers = new AttributeModifier[] { new(20, Percent), new(2), new(5, Percent) };
            Assert.AreEqual(12.5f, ModifierCombiners.FlatThenPercent.Combine("p", "smithing", 8, modifiers));
            Assert.AreEqual(35, ModifierCombiners.Additive.Combine("p", "smithing", 8, modifiers));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AddsComputeAsAPlainFloatDoes(bool inTransaction)
        {
            var plain = Attributes.SetBase("p", "speed", 100);
            void Add(float delta)
            {
                if (inTransaction)
                    World.Apply(new Transaction().AddBase("p", "speed", delta));
                else
                    Attributes.AddBase("p", "speed", delta);
                plain += delta;
                Assert.AreEqual(plain, Attributes.GetBase("p", "speed"));
            }
            for (var hit = 0; hit < 200; hit++)
                Add(-0.3f);
            Add(-Attributes.GetBase("p", "speed"));
            Assert.AreEqual(0, Attributes.GetBase("p", "speed"));
        }

        [Test]
        public void AnEntityIsDirtyOnlyForItsOwnBases()
        {
            Attributes.SetBase("p", "speed", 2);
            World.Save();
            Attributes.SetBase("q", "speed", 3);
            Assert.AreEqual((false, true), (Attributes.IsEntityDirty("p"), Attributes.IsEntityDirty("q")));
        }
    }
}
