using System;
using System.Linq;
using Ink.Runtime;
using NUnit.Framework;
using Tally.Samples;

namespace Tally.Tests
{
    internal sealed class DialogueTests : Playing
    {
        private static WorldFlagStore Flags => World.Flags;

        [Test]
        public void YarnsVariablesAreSavedAsFlags()
        {
            var storage = Storage();
            Assert.AreEqual(5f, Read(storage, "$trust"));
            storage.SetValue("$trust", 6.5f);
            storage.SetValue("$name", "Ada");
            var save = World.Save();
            World.Reset();
            Assert.IsFalse(storage.Contains("$trust"));
            World.Load(save);
            Assert.AreEqual(new object[] { 6.5f, "Ada" }, new[] { Read(storage, "$trust"), Read(storage, "$name") });
            Assert.AreEqual(new[] { "yarn.name", "yarn.trust" }, Flags.Keys);
            Assert.AreEqual(2, storage.Notified.Count);
            Refused<ArgumentException>(() => storage.SetValue("trust", 1), "$", "trust");
        }

        [Test]
        public void AnIntFlagStaysAnIntWithAllItsDigits()
        {
            var storage = Storage();
            Flags.SetInt("player.lives", 16_777_217);
            storage.SetValue("$lives", (float)Read(storage, "$lives"));
            Assert.AreEqual(16_777_217, Flags.GetInt("player.lives"));
            storage.SetValue("$lives", 2);
            Assert.AreEqual(2, Flags.GetInt("player.lives"));
            storage.SetValue("$lives", 1.5f);
            Assert.AreEqual(1.5, Flags.GetDouble("player.lives"));
        }

        [TestCase("yarn")]
        [TestCase("")]
        public void ClearingSparesTheGamesFlags(string prefix)
        {
            var storage = With(Storage(), new { prefix });
            Flags.SetBool("yarnball", true);
            storage.SetValue("$lives", 2);
            storage.SetValue("$trust", 1);
            var (floats, strings, bools) = storage.GetAllVariables();
            storage.SetValue("$name", "Ada");
            storage.SetAllVariables(floats, strings, bools);
            Assert.AreEqual(new[] { "player.lives", "yarn.trust", "yarnball" }, Flags.Keys);
            storage.Clear();
            Assert.AreEqual(new[] { "player.lives", "yarnball" }, Flags.Keys);
        }

        [Test]
        public void YarnDeclaresItsOwnFlagsWhereOnlyDeclaredOnesAreTaken()
        {
            var storage = Storage();
            Flags.SetDeclaredOnly(true);
            storage.SetValue("$trust", 1);
            storage.SetValue("$Yarn.Internal.Once.line", true);
            Refused<ArgumentException>(() => storage.SetValue("$lives", 1), "player.lives");
            storage.Clear();
            Assert.AreEqual(5f, Read(storage, "$trust"));
            Assert.AreEqual(false, Read(storage, "$Yarn.Internal.Once.line"));
        }

        [Test]
        public void AFlagOfAnotherTypeReadsTheInitialValue()
        {
            Flags.SetString("yarn.trust", "high");
            Assert.AreEqual(5f, Read(Storage(), "$trust"));
            Logged("$trust", "yarn.trust");
        }

        [Test]
        public void ASmartVariableIsEvaluatedAndNeverReadFromAFlag()
        {
            var storage = Storage();
            storage.Program.Smart.Add("$mood");
            Flags.SetString("yarn.mood", "stale");
            Assert.IsNull(Read(storage, "$mood"));
            storage.SmartVariableEvaluator = new Echo();
            Assert.AreEqual("$mood", Read(storage, "$mood"));
        }

        [Test]
        public void InkReadsAheadButWritesInTurn()
        {
            var story = new Story("");
            using var binding = InkBinding.Bind(story, World, "ink");
            object Call(string name, params object[] arguments) => story.Externals[name].Call.DynamicInvoke(arguments);

            World.Ledger.Register(new QuantityDefinition("gold", initialValue: 1L << 40));
            World.Ledger.Register(new QuantityDefinition("potion", max: 1));
            Assert.AreEqual(int.MaxValue, Call("quantity", "player", "gold"));
            Assert.AreEqual(true, Call("buy", "player", "potion", 1));
            Assert.AreEqual(false, Call("buy", "player", "potion", 1));
            Assert.AreEqual(7, Call("flag", "lives", 7));
            Call("set_flag", "lives", 2);
            Assert.AreEqual(2, Flags.GetInt("lives"));
            Assert.AreEqual(
                new[] { "flag", "quantity" },
                story.Externals.Where(it => it.Value.IsLookaheadSafe).Select(it => it.Key).ToList());
        }

        [Test]
        public void AStorysPlaceIsSavedWithTheWorld()
        {
            var story = new Story("");
            using var binding = InkBinding.Bind(story, World, "ink");
            story.state.LoadJson("{\"at\": 2}");
            var save = World.Save();
            World.Reset();
            Assert.AreEqual("{}", story.state.ToJson());
            World.Load(save);
            Assert.AreEqual("{\"at\": 2}", story.state.ToJson());
        }

        private static YarnFlagStorage Storage()
        {
            var storage = Place<YarnFlagStorage>(
                new { links = new[] { new YarnFlagStorage.Link("lives", "player.lives") } });
            storage.Program = new Yarn.Program { Initial = { ["$trust"] = 5f } };
            return storage;
        }

        private static object Read(YarnFlagStorage storage, string name) =>
            storage.TryGetValue<IConvertible>(name, out var value) ? value : null;

        /// <summary>Gives each smart variable its own name for a value.</summary>
        private sealed class Echo : Yarn.ISmartVariableEvaluator
        {
            public bool TryGetSmartVariable<T>(string name, out T result)
            {
                result = (T)(object)name;
                return true;
            }
        }
    }
}
