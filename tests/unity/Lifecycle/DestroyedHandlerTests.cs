using System.Collections.Generic;
using NUnit.Framework;
using StandIn;
using UnityEngine;

namespace Tally.Tests
{
    /// <summary>Scripts that join events and never leave.</summary>
    internal sealed class DestroyedHandlerTests : Playing
    {
        private static readonly HashSet<string> Heard = new();

        private readonly AttributeContainer _hero;

        public DestroyedHandlerTests()
        {
            Heard.Clear();
            World.Ledger.Register(Quantity("gold"));
            World.Attributes.Register(new AttributeDefinition("speed"));
            _hero = AttributeTests.Hero("hero");
        }

        [Test]
        public void NothingOfADestroyedScriptIsCalled()
        {
            var script = Place<Careless>().Join(_hero);
            script.enabled = false;
            Assert.AreEqual(Careless.Ways, ChangeEverything());
            Object.DestroyImmediate(script.gameObject);
            Assert.AreEqual(0, ChangeEverything());
        }

        [Test]
        public void ADestroyedScriptIsFreedThoughNothingChanges()
        {
            var weak = Forget(() =>
            {
                var script = Place<Careless>().Join(_hero);
                Object.DestroyImmediate(script.gameObject);
                return script;
            });
            Collect();
            Assert.IsTrue(weak.IsAlive);
            Engine.Frame();
            Collect();
            Assert.IsFalse(weak.IsAlive);
        }

        [Test]
        public void ALambdaOfOnlyObjectsLastsAsLongAsOneOfThem()
        {
            var (label, icon) = (new GameObject("label"), new GameObject("icon"));
            World.Flags.Changed += _ => Heard.Add(label.name + icon.name);
            Object.DestroyImmediate(label);
            Assert.AreEqual(1, ChangeEverything());
            Object.DestroyImmediate(icon);
            icon = new GameObject("another icon");
            Assert.AreEqual(1, ChangeEverything());
            Object.DestroyImmediate(icon);
            Assert.AreEqual(0, ChangeEverything());
        }

        [Test]
        public void ALambdaWithOtherWorkOutlastsAnObjectThatItCaptures()
        {
            var (sparks, rewards) = (new GameObject("Sparks"), 0);
            World.Flags.Changed += _ => rewards += sparks == null ? 1 : 0;
            Object.DestroyImmediate(sparks);
            Engine.Frame();
            World.Flags.SetBool("met", true);
            Assert.AreEqual(1, rewards);
        }

        /// <summary>Returns how many handlers heard of it.</summary>
        private static int ChangeEverything()
        {
            Heard.Clear();
            World.Reset();
            World.Apply(new Transaction().Add("hero", "gold", 1).SetFlag("met", true).AddBase("hero", "speed", 1));
            World.Attributes.GetEffective("hero", "speed");
            return Heard.Count;
        }

        private sealed class Careless : MonoBehaviour, IEventListener<WorldFlagChangedEvent>, IModifierProvider
        {
            public const int Ways = 10;

            public Careless Join(AttributeContainer hero)
            {
                var local = "captured";
                World.Ledger.Changed += (_, _, _, _) => Hear("ledger");
                World.Ledger.SubscribeThreshold("gold", 1, _ => Hear(local));
                World.Ledger.SubscribeBatch(_ => Hear("batch"));
                ((IQuantityLedger)new OwnLedger(World.Ledger)).Subscribe(_ => Hear("own ledger"));
                World.Flags.Changed += OnFlag;
                World.Attributes.BaseValueChanged += (_, _, _, _) => Hear("attributes");
                World.Reloaded += _ => Hear("reloaded");
                hero.BaseValueChanged += (_, _, _) => Hear("container");
                World.Attributes.AddProvider("hero", this);
                this.EventStartListening();
                return this;
            }

            public void OnGameEvent(WorldFlagChangedEvent evt) => Hear("event");

            public void CollectModifiers(string entityId, string attributeId, List<AttributeModifier> modifiers) =>
                Hear("provider");

            private void OnFlag(FlagChange change) => Hear("flags");

            private void Hear(string way) => Heard.Add(way);
        }
    }
}
