using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tally.Tests
{
    /// <summary>The flag service, and the event manager that it forwards changes to.</summary>
    internal sealed class FlagServiceTests : Fixture
    {
        [Test]
        public void TheServiceForwardsChangesUntilItShutsDown()
        {
            var (events, saves, heard) = (new EventManager(), new SaveOwnershipRegistry(), new List<string>());
            ServiceRegistry.Register<IEventManager>(events);
            ServiceRegistry.Register<ISaveOwnershipRegistry>(saves);
            events.AddListener(new Listener(evt => heard.Add($"{evt.Key} {evt.Kind} {evt.OldValue}>{evt.NewValue}")));
            ServiceRegistry.Register<IWorldFlagService>(new WorldFlagService(World));
            var service = ServiceRegistry.Get<IWorldFlagService>();
            service.Initialize();
            service.Initialize();
            service.SetInt("gate.level", 1);
            Flags.SetInt("gate.level", 2);
            Assert.IsTrue(saves.IsRegistered("gameplaykit.flags"));

            service.Shutdown();
            service.SetInt("gate.level", 3);
            CollectionAssert.AreEqual(new[] { "gate.level Int >1", "gate.level Int 1>2" }, heard);
            Assert.IsFalse(saves.IsRegistered("gameplaykit.flags"));
            Assert.IsEmpty(Warnings);
        }

        [Test]
        public void TheServiceTakesALoadThatCameBeforeIt()
        {
            Flags.SetBool("bridge.down", true);
            var saves = new SaveOwnershipRegistry();
            saves.RestoreAll(new Dictionary<string, string> { [WorldFlagsSaveData.DataId] = Flags.CaptureSnapshot() });
            using var service = new WorldFlagService(saves: saves);
            service.Initialize();
            Assert.IsTrue(service.GetBool("bridge.down"));
        }

        [Test]
        public void TheServiceWorksAloneAndWarnsOnceOfEachThingItLacks()
        {
            using var service = new WorldFlagService();
            var changes = 0;
            service.Changed += _ => changes++;
            service.Initialize();
            service.Initialize();
            service.SetBool("a", true);
            Assert.AreEqual((1, 2), (changes, Warnings.Count));
        }

        [Test]
        public void ListenersAreIsolatedAndMayLeaveDuringAnEvent()
        {
            var (events, heard) = (new EventManager(), new List<string>());
            var (leaving, staying) = (new Listener(_ => heard.Add("leaving")), new Listener(_ => heard.Add("staying")));
            events.AddListener(new Listener(_ =>
            {
                events.RemoveListener(leaving);
                throw new TimeoutException();
            }));
            Array.ForEach(new[] { leaving, staying, staying }, events.AddListener);
            events.TriggerEvent(new WorldFlagChangedEvent());
            CollectionAssert.AreEqual(new[] { "staying" }, heard);
            Assert.IsInstanceOf<TimeoutException>(TakeErrors().Single());
        }

        [Test]
        public void ListenersKeepTheirOrderAsManyComeAndGoAndANewOneHearsOnlyLaterEvents()
        {
            var (events, heard) = (new EventManager(), new List<int>());
            var listeners = Enumerable.Range(0, 101).Select(number => new Listener(_ => heard.Add(number))).ToArray();
            events.AddListener(new Listener(_ => events.AddListener(listeners[100])));
            Array.ForEach(listeners[..100], events.AddListener);
            Array.ForEach(listeners[2..98], events.RemoveListener);
            events.TriggerEvent(new WorldFlagChangedEvent());
            events.RemoveListener(listeners[98]);
            events.TriggerEvent(new WorldFlagChangedEvent());
            CollectionAssert.AreEqual(new[] { 0, 1, 98, 99, 0, 1, 99, 100 }, heard);
        }
    }
}
