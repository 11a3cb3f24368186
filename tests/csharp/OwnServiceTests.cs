using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>A game's own implementations, with only the required members, and its own event manager.</summary>
    internal sealed class OwnServiceTests : Fixture
    {
        private readonly List<string> _heard = new();

        [Test]
        public void AnOwnLedgerSpendsAndTransfersWholeAmountsOrNothing()
        {
            IQuantityLedger own = new OwnLedger(Ledger);
            own.Set("p", "karma", 30);
            own.Set("q", "karma", 90);
            Assert.IsFalse(own.TrySpend("p", "karma", 31) || own.Transfer("p", "q", "karma", 11));
            Assert.AreEqual((30L, 90L), (own.Get("p", "karma"), own.Get("q", "karma")));
            Assert.IsTrue(own.TrySpend("p", "karma", 5) && own.Transfer("p", "q", "karma", 10));
            Assert.AreEqual((15L, 100L), (own.Get("p", "karma"), own.Get("q", "karma")));
            Refused<ArgumentException>(() => own.TrySpend("p", "karma", -1), "negative");
        }

        [Test]
        public void AnOwnLedgerFiltersItsChanges()
        {
            IQuantityLedger own = new OwnLedger(Ledger);
            own.Register(new QuantityDefinition("gold.bars"));
            own.Register(new QuantityDefinition("golden"));
            using (own.Subscribe(change => _heard.Add(change.Id), prefix: "GOLD", entity: "p"))
            using (own.SubscribeThreshold("karma", 10, change => _heard.Add($"{change.Direction}")))
            {
                foreach (var id in new[] { "gold", "gold.bars", "golden", "karma", "karma", "karma" })
                    own.Add("p", id, 5);
                own.Add("q", "gold", 5);
            }
            own.Add("p", "gold", 1);
            Assert.AreEqual(new[] { "Gold", "gold.bars", "Up" }, _heard);
            Refused<ArgumentException>(() => own.Subscribe(_ => { }, Ledger.GetKey("gold")), "by name");
        }

        [Test]
        public void AnOwnLedgerIsSavedAndRestoredWithNoRewardPaidAgain()
        {
            var own = new OwnLedger(Ledger);
            var adapter = new QuantityLedgerSaveAdapter(own);
            own.Changed += (entity, id, _, after) => own.Add(entity, "gold", id == "karma" && after > 0 ? 1000 : 0);
            own.Add("p", "karma", 60);
            var payload = adapter.CaptureState();
            Assert.AreEqual(Ledger.SaveSection(), payload);
            adapter.ResetState();
            Assert.AreEqual(0, own.Get("p", "gold"));
            own.Set("q", "gold", 5);
            Assert.IsTrue(adapter.RestoreState(payload));
            Assert.AreEqual((1000L, 60L, 0L), (own.Get("p", "gold"), own.Get("p", "karma"), own.Get("q", "gold")));
        }

        [Test]
        public void AnOwnLedgersSaveKeepsWhatItHasNotRegistered()
        {
            Ledger.Set("p", "gold", 7);
            using var bare = new QuantityLedger();
            var adapter = new QuantityLedgerSaveAdapter(new OwnLedger(bare));
            Assert.IsTrue(adapter.RestoreState(Ledger.SaveSection()));
            StringAssert.Contains("\"value\":7", adapter.CaptureState());
            bare.Register(new QuantityDefinition("gold"));
            StringAssert.Contains("\"value\":7", adapter.CaptureState());
        }

        [Test]
        public void AFakeFlagServiceIsObservedThroughItsEvent()
        {
            IWorldFlagService fake = new FakeFlags(Flags);
            var shown = new List<FlagValue>();
            using (fake.Observe("mood", shown.Add))
            {
                fake.SetString("mood", "calm");
                fake.SetInt("other", 1);
                fake.SetInt("mood", 2);
            }
            fake.SetFloat("mood", 0.5f);
            Assert.AreEqual(new FlagValue[] { default, "calm", 2 }, shown);
            Assert.AreEqual((1.0, 0.5), (fake.GetNumber("other"), fake.GetNumber("mood")));
        }

        [Test]
        public void AFakeFlagServiceRaisesItsOwnChanges()
        {
            IWorldFlagService fake = new FakeFlags(Flags);
            fake.Initialize();
            using (fake.Subscribe(change => _heard.Add($"{change.Key} {change.Kind} {change.NewValue}"), prefix: "a"))
            {
                fake.SetLong("a.b", 7);
                fake.SetDouble("ab", 0.5);
            }
            fake.SetBool("a", true);
            Assert.AreEqual(new[] { "a.b Int 7" }, _heard);
            Assert.AreEqual((7L, 0.5, 9L), (fake.GetLong("a.b"), fake.GetDouble("ab"), fake.GetLong("a", 9)));
            Refused<ArgumentOutOfRangeException>(() => fake.SetLong("a", 1L << 40), "SetLong");
            Refused<ArgumentOutOfRangeException>(() => fake.SetDouble("a", 0.1), "SetDouble");
        }

        [TestCase(true)]
        [TestCase(false)]
        public void ListenersMoveToEachNewManagerAndCanStillLeave(bool wrapsTheFirst)
        {
            var (first, flags) = (new EventManager(), new WorldFlagService(World, new SaveOwnershipRegistry()));
            ServiceRegistry.Register<IEventManager>(first);
            flags.Initialize();
            var started = new Listener(evt => _heard.Add($"started {evt.Key}"));
            var added = new Listener(evt => _heard.Add($"added {evt.Key}"));
            started.EventStartListening();
            first.AddListener(added);

            ServiceRegistry.Register<IEventManager>(new OwnEvents(wrapsTheFirst ? first : new EventManager()));
            flags.SetBool("a", true);
            first.RemoveListener(added);
            flags.SetBool("b", true);
            ServiceRegistry.Register<IEventManager>(new EventManager());
            flags.SetBool("c", true);
            started.EventStopListening();
            flags.SetBool("d", true);
            Assert.AreEqual(new[] { "added a", "started a", "started b", "started c" }, _heard);
        }

        private sealed class OwnEvents : IEventManager
        {
            private readonly EventManager _inner;

            public OwnEvents(EventManager inner) => _inner = inner;

            public void AddListener<T>(IEventListener<T> listener) where T : GameEvent => _inner.AddListener(listener);
            public void RemoveListener<T>(IEventListener<T> listener) where T : GameEvent =>
                _inner.RemoveListener(listener);
            public void TriggerEvent<T>(T evt) where T : GameEvent => _inner.TriggerEvent(evt);
        }

        private sealed class FakeFlags : IWorldFlagService
        {
            private readonly WorldFlagStore _values;

            public FakeFlags(WorldFlagStore values) => _values = values;

            public event Action<FlagChange> Changed;

            public IReadOnlyList<string> Keys => _values.Keys;

            public void SetBool(string key, bool value) => Put(key, value);
            public void SetInt(string key, int value) => Put(key, value);
            public void SetFloat(string key, float value) => Put(key, value);
            public void SetString(string key, string value) => Put(key, value);
            public bool GetBool(string key, bool defaultValue) => _values.GetBool(key, defaultValue);
            public int GetInt(string key, int defaultValue) => _values.GetInt(key, defaultValue);
            public float GetFloat(string key, float defaultValue) => _values.GetFloat(key, defaultValue);
            public string GetString(string key, string defaultValue) => _values.GetString(key, defaultValue);
            public bool TryGetBool(string key, out bool value) => _values.TryGetBool(key, out value);
            public bool TryGetInt(string key, out int value) => _values.TryGetInt(key, out value);
            public bool TryGetFloat(string key, out float value) => _values.TryGetFloat(key, out value);
            public bool TryGetString(string key, out string value) => _values.TryGetString(key, out value);
            public bool Has(string key) => Keys.Contains(key);
            public bool TryGetKind(string key, out FlagKind kind) => _values.TryGetKind(key, out kind);
            public bool Unset(string key) => _values.Unset(key);
            public IReadOnlyList<KeyValuePair<string, FlagValue>> GetAll() => _values.GetAll();
            public void Clear() => _values.Clear();
            public string CaptureSnapshot() => _values.CaptureSnapshot();
            public void RestoreSnapshot(string snapshot) => _values.RestoreSnapshot(snapshot);

            private void Put(string key, FlagValue value)
            {
                var change = new FlagChange(key, _values.Get(key), value);
                if (_values.Set(key, value))
                    Changed?.Invoke(change);
            }
        }
    }
}
