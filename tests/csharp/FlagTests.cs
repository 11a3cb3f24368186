using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class FlagTests : Fixture
    {
        [Test]
        public void AWholeFloatConvertsToAnIntegerThoughItsFlagKeepsItsKind()
        {
            Flags.SetDouble("level", 12);
            var (whole, key) = (Flags.Get("level"), Flags.GetKey("level"));
            Assert.AreEqual((12, 12L), (whole.AsInt(-1), whole.AsLong(-1)));
            foreach (var other in new FlagValue[] { 12.5, 1e19, "12", true, default })
                Assert.AreEqual((-1, -1L), (other.AsInt(-1), other.AsLong(-1)));
            Assert.AreEqual(
                (-1, -1L, -1L), (Flags.GetInt(key, -1), Flags.GetLong(key, -1), Flags.GetLong("level", -1)));
            Assert.AreEqual((false, 0L), (Flags.TryGetLong("level", out var read), read));
        }

        [Test]
        public void EachKindReadsBackByNameAndByKey()
        {
            var key = Flags.GetKey("x");
            Flags.SetBool("x", true);
            Assert.IsTrue(Flags.GetBool("x") && Flags.GetBool(key) && Flags.TryGetBool("x", out var truth) && truth);
            Flags.SetInt("x", -7);
            Assert.IsTrue(Flags.GetInt("x") == -7 && Flags.GetInt(key) == -7 && Flags.TryGetInt("x", out var i) && i == -7);
            Flags.SetLong(key, long.MinValue);
            Assert.IsTrue(Flags.TryGetLong("x", out var wide) && wide == long.MinValue && Flags.GetLong(key) == wide);
            Flags.SetFloat(key, 0.1f);
            Assert.IsTrue(Flags.TryGetFloat("x", out var f) && f == 0.1f && Flags.GetFloat(key) == f);
            Flags.SetDouble("x", 0.1);
            Assert.IsTrue(Flags.TryGetDouble("x", out var d) && d == 0.1 && Flags.GetDouble(key) == d);
            Flags.SetString(key, "😀\0é");
            Assert.IsTrue(Flags.TryGetString("x", out var text) && text == "😀\0é" && Flags.GetString(key) == text);
            Assert.IsTrue(Flags.TryGetKind("x", out var kind) && kind == FlagKind.String);
        }

        [TestCase(0)]
        [TestCase(255)]
        [TestCase(256)]
        [TestCase(257)]
        [TestCase(100_000)]
        public void AStringOfAnyLengthReadsBack(int length)
        {
            Flags.SetString("x", new string('a', length));
            Assert.AreEqual(new string('a', length), Flags.GetString("x", "missing"));
        }

        [Test]
        public void AReadGivesTheDefaultInsteadOfThrowing()
        {
            Flags.SetString("text", "1");
            foreach (var key in new[] { "text", "missing", "", null, "half\ud800", new string('x', 2000) })
            {
                Assert.AreEqual((true, 4, 5f), (Flags.GetBool(key, true), Flags.GetInt(key, 4), Flags.GetFloat(key, 5)));
                Assert.AreEqual(key == "text" ? "1" : "none", Flags.GetString(key, "none"));
                Assert.AreEqual(key == "text", Flags.Has(key));
                Assert.IsFalse(Flags.TryGetInt(key, out _));
            }
        }

        [Test]
        public void ANumberThatDoesNotFitGivesTheDefault()
        {
            Flags.SetLong("int", int.MaxValue + 1L);
            Flags.SetDouble("float", 1e300);
            Assert.AreEqual((7, 7f), (Flags.GetInt("int", 7), Flags.GetFloat("float", 7)));
            Assert.IsFalse(Flags.TryGetInt("int", out _) || Flags.TryGetFloat("float", out _));
        }

        [Test]
        public void ChangesBoxAsTheNarrowTypesAndNullForNoValue()
        {
            var heard = new List<(FlagKind, object, object)>();
            Flags.Changed += change => heard.Add((change.Kind, change.OldValue, change.NewValue));
            Flags.SetInt("x", 1);
            Flags.SetLong("x", 1L << 40);
            Flags.SetFloat("x", 0.5f);
            Flags.SetBool("x", true);
            Flags.SetString("x", null);
            Flags.Unset("x");
            var expected = new (FlagKind, object, object)[]
            {
                (FlagKind.Int, null, 1), (FlagKind.Int, 1, 1L << 40), (FlagKind.Float, 1L << 40, 0.5f),
                (FlagKind.Bool, 0.5f, true), (FlagKind.String, true, ""), (FlagKind.String, "", null),
            };
            Assert.IsTrue(expected.SequenceEqual(heard), string.Join(" ", heard));
        }

        [TestCase(1700000123.5)]
        [TestCase(0.1)]
        [TestCase(1e-60)]
        [TestCase(1e300)]
        public void AValueThatNoFloatHoldsIsBoxedAsADouble(double value)
        {
            var heard = new List<object>();
            Flags.Changed += change => heard.Add(change.NewValue ?? change.OldValue);
            Flags.SetDouble("x", value);
            Flags.Unset("x");
            Flags.SetFloat("x", 0.1f);
            Assert.IsTrue(heard.SequenceEqual(new object[] { value, value, 0.1f }), string.Join(" ", heard));
        }

        [Test]
        public void ClearingAndRestoringRaiseNoChanges()
        {
            using var store = new WorldFlagStore();
            store.SetInt("b", 2);
            store.SetBool("a", true);
            var snapshot = store.CaptureSnapshot();
            store.Changed += _ => Assert.Fail();
            store.Clear();
            Assert.IsEmpty(store.Keys);
            store.RestoreSnapshot(snapshot);
            CollectionAssert.AreEqual(new[] { "a=True", "b=2" }, store.GetAll().Select(flag => $"{flag.Key}={flag.Value}"));
        }
    }
}
