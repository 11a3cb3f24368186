using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using static Tally.Tests.Playing;

namespace Tally.Tests
{
    /// <summary>Script reloads as Mono makes them: the domain goes, and the native library stays.</summary>
    internal sealed class ReloadTests
    {
        [TestCase(true)]
        [TestCase(false)]
        public void AnUnloadedDomainLeavesNoWorldToCallIt(bool announced)
        {
            var (domain, game) = NewDomain();
            var worlds = game.Play();
            Assert.IsTrue(Array.TrueForAll(worlds, IsAlive));
            if (announced)
            {
                game.PrepareReload();
                Assert.IsFalse(Array.Exists(worlds, IsAlive));
                Assert.AreEqual("", game.Problems);
            }
            AppDomain.Unload(domain);
            GC.Collect();
            Assert.IsFalse(Array.Exists(worlds, IsAlive));
        }

        [Test]
        public void RecompilingDuringPlayKeepsTheState()
        {
            var (domain, game) = NewDomain();
            game.Play();
            var session = game.PrepareReload();
            AppDomain.Unload(domain);

            (domain, game) = NewDomain();
            Assert.AreEqual("gold 6, wood 7, speed 4, heard 1, karma 3, carried 0", game.Resume(session));
            Assert.AreEqual("", game.Problems);
            AppDomain.Unload(domain);
        }

        [DllImport("tally")]
        [DefaultDllImportSearchPaths(DllImportSearchPath.AssemblyDirectory)]
        private static extern int tally_world_get_game_version(ulong world, out long version);

        private static bool IsAlive(ulong world) => tally_world_get_game_version(world, out _) == 0;

        private static (AppDomain, Game) NewDomain()
        {
            var domain = AppDomain.CreateDomain("Scripts");
            // .NET Standard has no way to make an object in another domain, though Mono does.
            var create =
                typeof(AppDomain).GetMethod("CreateInstanceAndUnwrap", new[] { typeof(string), typeof(string) });
            var names = new object[] { typeof(Game).Assembly.FullName, typeof(Game).FullName };
            return (domain, (Game)create.Invoke(domain, names));
        }

        public sealed class Game : MarshalByRefObject
        {
            private static World _own;

            public string Problems => string.Join("\n", Engine.Problems);

            /// <summary>Leaves a job pending and an event queued, and returns the handles of two worlds.</summary>
            public ulong[] Play()
            {
                // The next domain lacks this asset, as Resources.Load may just after a reload.
                var file = new TextAsset("{\"quantities\": [{\"id\": \"karma\", \"initial\": 3}]}") { name = "A b" };
                Engine.Assets["GameplayKitConfig"] = Asset<GameplayKitConfig>(new { definitionFiles = new[] { file } });
                EditorHost.LoadScripts(Package);
                EditorHost.EnterPlayMode(Package);
                var scene = Engine.Load(BuildScene);
                scene.GetComponent<AttributeContainer>().SetBase("speed", 4);
                ConsumptionSystemTests.Burn(scene.GetComponent<ConsumptionComponent>().System, 7);

                var world = DefaultWorld.Current;
                var thread = new Thread(() => world.Ledger.Add("hero", "gold", 5));
                thread.Start();
                thread.Join();
                _own = new World();
                _own.Flags.Changed += change => Debug.Log(change.Key);
                return new[] { HandleOf(world), HandleOf(_own) };
            }

            public Dictionary<string, string> PrepareReload()
            {
                EditorHost.PrepareReload();
                return EditorHost.Session;
            }

            public string Resume(Dictionary<string, string> session)
            {
                (EditorHost.Session, Engine.Playing) = (session, true);
                EditorHost.LoadScripts(Package);
                var scene = Engine.Restore(BuildScene);
                Engine.Frame();
                var world = DefaultWorld.Current;
                return $"gold {world.Ledger.Add("hero", "gold", 1)}, " +
                    $"wood {world.Consumption.GetState("wood").Accumulator}, " +
                    $"speed {scene.GetComponent<AttributeContainer>().GetEffective("speed")}, " +
                    $"heard {scene.GetComponent<LedgerWatcher>().Heard.Count}, " +
                    $"karma {world.Ledger.Get("hero", "karma")}, carried {session.Count}";
            }

            private static GameObject BuildScene()
            {
                var scene = new GameObject("Game");
                scene.AddComponent<LedgerWatcher>();
                scene.AddComponent<FlagListener>();
                With(scene.AddComponent<QuantityLedgerComponent>(), new { definitions = new[] { Quantity("gold") } });
                With(scene.AddComponent<ConsumptionComponent>(), new { resources = new[] { "wood" } });
                var definitions = new[] { Asset<AttributeDefinitionAsset>(new { id = "speed" }) };
                With(scene.AddComponent<AttributeContainer>(), new { entityId = "hero", definitions });
                return scene;
            }

            private static unsafe ulong HandleOf(World world)
            {
                var writer = world.CreateJobWriter();
                return *(ulong*)&writer;
            }
        }
    }
}
