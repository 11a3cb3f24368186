using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    internal sealed class DeclaredFlagTests : Fixture
    {
        [Test]
        public void RememberedReadsFollowALateDeclaration()
        {
            Flags.SetInt("speed", 2);
            Flags.SetString("level", "high");
            Repeat(() => _ = (Flags.GetInt("lives"), Flags.GetString("name"), Flags.Get("speed"), Flags.Get("level")));
            Flags.Declare(new FlagDefinition("lives", 3));
            Flags.Declare(new FlagDefinition("name", "Ada"));
            Flags.Declare(new FlagDefinition("speed", 1.5));
            Flags.Declare(new FlagDefinition("level", 1));
            Repeat(() => Assert.AreEqual(
                (3, "Ada", 2.0, 1, ""),
                (Flags.GetInt("lives"), Flags.GetString("name"), Flags.GetDouble("speed"), Flags.GetInt("level"),
                    Flags.GetString("level"))));
            Flags.Declare(new FlagDefinition("name", "Bo"));
            Assert.AreEqual("Bo", Flags.GetString("name"));
        }

        [Test]
        public void ADefaultIsNotSetEvenWithinTheCallThatDeclaresIt()
        {
            var answers = new List<bool>();
            var observer = Flags.Observe("lives", _ => answers.Add(Flags.Has("lives")));
            World.Define(@"{""flags"": [{""key"": ""lives"", ""default"": 3}]}");
            observer.Dispose();
            World.Define("{}");
            answers.Add(Flags.Has("lives"));
            Flags.SetInt("lives", 3);
            answers.Add(Flags.Has("lives"));
            Flags.Unset("lives");
            answers.Add(Flags.Has("lives"));
            Assert.AreEqual(new[] { false, false, false, true, false }, answers);
        }

        [Test]
        public void AHandlerHearsWhatTheFlagReads()
        {
            Flags.Declare(new FlagDefinition("name", "Ada"));
            Flags.Declare(new FlagDefinition("speed", 1.5));
            var heard = new List<(FlagValue, FlagValue)>();
            Flags.Changed += change => heard.Add((change.Old, change.New));
            Repeat(() =>
            {
                heard.Clear();
                Flags.SetString("name", "Bo");
                Flags.Unset("name");
                Assert.AreEqual("Ada", Flags.GetString("name"));
                Flags.SetInt("speed", 2);
                Assert.AreEqual(2.0, Flags.GetDouble("speed"));
                Flags.Unset("speed");
                Assert.AreEqual(
                    new (FlagValue, FlagValue)[] { ("Ada", "Bo"), ("Bo", "Ada"), (1.5, 2.0), (2.0, 1.5) }, heard);
            });
        }

        [Test]
        public void ADeclarationIsReadBack()
        {
            Flags.Declare(
                new FlagDefinition("quest.lives", 3) { Description = "Left.", FormerKeys = new[] { "tries" } });
            var read = Flags.GetDefinition("quest.lives");
            Assert.AreEqual((3, "Left.", "tries"), (read.DefaultValue.AsInt(), read.Description, read.FormerKeys[0]));
            Assert.AreEqual(
                new[] { true, false, false, false },
                new[] { "quest.lives", "lives", "", null }.Select(Flags.IsDeclared).ToList());
            Assert.AreEqual("quest.lives", Flags.GetDeclared("quest").Single().Key);
            Assert.IsEmpty(Flags.GetUnder("quest"));
            Refused<ArgumentException>(() => Flags.GetDefinition("other"), "other");
        }

        [Test]
        public void DeclaredOnlyRefusesATypo()
        {
            Flags.Declare(new FlagDefinition("lives", 3));
            Flags.SetDeclaredOnly(true);
            Refused<ArgumentException>(() => Flags.SetInt("livse", 1), "livse", "lives");
            Flags.SetDeclaredOnly(false);
            Flags.SetInt("livse", 1);
            Assert.AreEqual(1.0, Flags.GetNumber(Flags.GetKey("livse")));
        }
    }
}
