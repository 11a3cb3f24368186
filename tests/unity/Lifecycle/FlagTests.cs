using NUnit.Framework;
using StandIn;

namespace Tally.Tests
{
    internal sealed class FlagTests : Playing
    {
        [Test]
        public void AListenerHearsWhileItIsEnabled()
        {
            var (listener, flags) = (Place<FlagListener>(), ServiceRegistry.Get<IWorldFlagService>());
            flags.SetInt("day", 1);
            listener.enabled = false;
            flags.SetInt("day", 2);
            listener.enabled = true;
            World.Flags.Unset("day");
            Assert.AreEqual(new[] { "day Int >1", "day Int 2>" }, listener.Heard);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void TheConfigDecidesWhetherThereIsAService(bool enableWorldFlags)
        {
            PlayAgain(() => Engine.Assets["GameplayKitConfig"] = Asset<GameplayKitConfig>(new { enableWorldFlags }));
            Place<FlagListener>();
            Assert.AreEqual(enableWorldFlags, ServiceRegistry.TryResolve<IWorldFlagService>(out _));
            Assert.AreEqual(enableWorldFlags, Saves.IsRegistered(WorldFlagsSaveData.DataId));
        }

        [Test]
        public void EventsMoveToTheGamesOwnManager()
        {
            var early = Place<FlagListener>();
            ServiceRegistry.Register<IEventManager>(new EventManager());
            var late = Place<FlagListener>();
            World.Flags.SetBool("met", true);
            Engine.Frame();
            early.enabled = false;
            World.Flags.SetInt("day", 1);
            Assert.AreEqual(new[] { "met Bool >True" }, early.Heard);
            Assert.AreEqual(new[] { "met Bool >True", "day Int >1" }, late.Heard);
        }
    }
}
