using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class SectionTests : Fixture
    {
        private SectionStore Sections => World.Sections;

        [Test]
        public void EmptyTextEmptyBytesAndNoneStayApart()
        {
            Sections.Set("text", "");
            Sections.Set("bytes", Array.Empty<byte>());
            Sections.Set("none", (string)null);
            using var next = new World();
            next.Load(World.SaveCompact());
            Assert.AreEqual(new[] { "bytes", "text" }, next.Sections.Names);
            Assert.AreEqual(("", (byte[])null), (next.Sections.Get("text").Text, next.Sections.Get("text").Bytes));
            Assert.IsEmpty(next.Sections.Get("bytes").Bytes);
            Assert.AreEqual((PayloadKind.None, false), (next.Sections.Get("none").Kind, next.Sections.Has("none")));
            Refused<ArgumentNullException>(() => Sections.Get(null));
            Refused<ArgumentException>(() => Sections.Own("", () => "", _ => { }));
            Assert.IsFalse(Sections.IsOwned(""));
        }

        [Test]
        public void LambdasThatReturnAfterANewGameGoBackToTheirDefaults()
        {
            IDisposable Wire(List<string> items) => Sections.Own("bag", () => string.Join(",", items), payload =>
            {
                items.Clear();
                items.AddRange(payload.Text?.Split(',') ?? Array.Empty<string>());
            });
            var bag = new List<string> { "axe" };
            Wire(bag).Dispose();
            World.Reset();
            Wire(bag);
            Assert.IsEmpty(bag);
        }

        [Test]
        public void ACheckRefusesALoadBeforeAnyRestore()
        {
            Sections.Set("map", new byte[] { 1 });
            var save = World.Save();
            Sections.Remove("map");
            Sections.Own("map", () => "fog", _ => Assert.Fail(), canRestore: payload => payload.Bytes == null);
            Refused<TallyException>(() => World.Load(save), "map", "CanRestore");
        }

        [Test]
        public void AnOwnerOfBytesFollowsTheWorldUntilItIsDisposed()
        {
            var held = new byte[] { 1, 255 };
            var owner = Sections.Own("fog", () => held, payload => held = payload.Bytes);
            using var snapshot = World.Snapshot();
            World.Reset();
            Assert.IsNull(held);
            Collect();
            World.Rollback(snapshot);
            held[0] = 2;
            owner.Dispose();
            Assert.AreEqual(new byte[] { 2, 255 }, Sections.Get("fog").Bytes);

            Sections.Own("fog", () => held, _ => { });
            owner.Dispose();
            Assert.IsTrue(Sections.IsOwned("fog"));
        }

        [Test]
        public void AnOwnersExceptionFailsTheCallAsItsInnerException()
        {
            Sections.Own(
                "quests", () => "1", payload => _ = payload.Text == "1" ? 0 : throw new FormatException("odd"));
            var save = World.Save().Replace("\"text\":\"1\"", "\"text\":\"2\"");
            Ledger.Set("p", "gold", 5);
            Refused(TallyError.CallbackFailed, () => World.Load(save), "quests", "odd");
            Assert.AreEqual(5, Ledger.Get("p", "gold"));

            Sections.Own("map", () => throw new FormatException("torn"), _ => { });
            var failure = Refused<TallyException>(() => World.Save(), "map", "torn");
            Assert.IsInstanceOf<FormatException>(failure.InnerException);
            Assert.IsEmpty(Warnings);
        }

        [Test]
        public void AnOwnersExceptionThatFailsNoCallIsLoggedOnce()
        {
            var thrown = new FormatException("odd");
            Sections.Set("quests", "1");
            Sections.Own("quests", () => "2", _ => throw thrown);
            var logged = TakeErrors().Single();
            Assert.AreSame(thrown, logged.InnerException);
            StringAssert.Contains("kept aside", logged.Message);
            Assert.IsEmpty(Warnings);
        }

        [Test]
        public void ASectionOfTextRefusesBytes()
        {
            Sections.Own(new Note("note"));
            Refused(TallyError.CallbackFailed, () => Sections.Set("note", new byte[1]), "note", "not text");
        }

        [Test]
        public void AForgottenWorldIsCollectedWithItsOwners()
        {
            var weak = Forget(() =>
            {
                var world = new World();
                world.Sections.Own("me", () => $"{world.GameVersion}", _ => { });
                return world;
            });
            Collect();
            Assert.IsFalse(weak.IsAlive);
        }

        [Test]
        public void ARegistryCarriesBytesAndRefusedPayloadsAsStrings()
        {
            Sections.Set("fog", new byte[] { 0, 255 });
            Sections.Set("note", "bad");
            var registry = new SaveOwnershipRegistry(World);
            registry.Register(new Note("note", "live"));
            Ledger.Set("p", "gold", 5);
            var (payloads, hash) = (registry.CaptureAll(), World.StateHash());
            World.Reset();
            Assert.IsTrue(registry.RestoreAll(payloads));
            Assert.AreEqual(hash, World.StateHash());
            Assert.AreEqual("bad", World.GetKeptAside().Single().Payload.Text);

            Assert.IsFalse(registry.RestoreAll(new Dictionary<string, string>(payloads) { ["tally.bytes:fog"] = "*" }));
            StringAssert.Contains("Base64", TakeErrors().Single().Message);
            Assert.AreEqual(hash, World.StateHash());
        }
    }
}
