using System;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class TransactionTests : Fixture
    {
        [Test]
        public void APurchaseAppliesOnceAndThenDeclines()
        {
            var purchase = new Transaction()
                .Add("p", "karma", 5).Spend("p", "gold", 60).RequireFlag("owns.axe", default).SetFlag("owns.axe", true);
            Assert.IsFalse(World.TryApply(purchase));
            Assert.AreEqual((1, 0L), (purchase.DeclinedStep.Value, Ledger.Get("p", "karma")));
            Refused<InvalidOperationException>(() => purchase.Result(0));
            StringAssert.Contains("'Gold'", purchase.DeclineReason);

            Ledger.Set("p", "gold", 200);
            Assert.IsTrue(World.TryApply(purchase) && purchase.DeclinedStep == null && Flags.GetBool("owns.axe"));
            Assert.IsNull(purchase.DeclineReason);
            Refused(TallyError.Declined, () => World.Apply(purchase), "step 2", "owns.axe");
            StringAssert.Contains("owns.axe", purchase.DeclineReason);
            Assert.AreEqual((2, 140L), (purchase.DeclinedStep.Value, Ledger.Get("p", "gold")));
        }

        [Test]
        public void EachStepHasItsResult()
        {
            var (p, gold, title) = (World.GetEntityKey("p"), Ledger.GetKey("gold"), new string('é', 500));
            var steps = new Transaction()
                .Set(p, gold, 9).Transfer(p, "q", new QuantityId("gold"), 4).Get("q", gold).Reset(p, gold)
                .SetFlag(Flags.GetKey("title"), title).GetFlag("title").UnsetFlag("title")
                .SetBase(p, "speed", 2).AddBase(p, Attributes.GetKey("speed"), 1).GetBase(p, "speed").ResetBase(p, "speed");
            Collect();
            World.Apply(steps);
            CollectionAssert.AreEqual(
                new FlagValue[] { 9, 5, 4, 0, title, title, default, 2.0, 3.0, 3.0, 1.0 },
                Enumerable.Range(0, steps.Count).Select(steps.Result));
            Assert.Catch<ArgumentException>(() => steps.Result(steps.Count));
            World.Apply(steps.Clear());
            Assert.AreEqual(0, steps.Count);
        }

        [Test]
        public void ABadStepThrowsEvenFromTryApply()
        {
            var steps = new Transaction().Set("p", "gold", 1).Set("p", "glod", 1);
            Refused<ArgumentException>(() => World.TryApply(steps), "step 1", "glod");
            Assert.IsEmpty(Ledger.Entities);
        }

        [Test]
        public void AHandlerMayRefillTheTransactionThatItHears()
        {
            var steps = new Transaction().Set("p", "gold", 1).Set("p", "gold", 2);
            Ledger.Subscribe(_ => World.Apply(steps.Clear().Add("p", "karma", 1)), "gold");
            World.Apply(steps);
            Assert.AreEqual((2L, 2L), (Ledger.Get("p", "gold"), Ledger.Get("p", "karma")));
        }
    }
}
