using System;
using System.IO;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

namespace Tally.Tests
{
    /// <summary>One play session in the editor. A test fails if it leaves a logged problem or a native array.</summary>
    internal abstract class Playing : TestBase, IDisposable
    {
        internal static readonly Assembly Package = typeof(DefaultWorld).Assembly;

        private readonly int _arraysBefore = Engine.LiveArrays;

        static Playing() => EditorHost.LoadScripts(Package);

        protected Playing() => EditorHost.EnterPlayMode(Package);

        protected static World World => DefaultWorld.Current;

        protected static ISaveOwnershipRegistry Saves => ServiceRegistry.Get<ISaveOwnershipRegistry>();
        protected static SaveSlots Slots => new(Application.persistentDataPath + "/saves");

        public void Dispose()
        {
            EditorHost.ExitPlayMode();
            if (Directory.Exists(Application.persistentDataPath))
                Directory.Delete(Application.persistentDataPath, recursive: true);
            Engine.Assets.Clear();
            Engine.Messages.Clear();
            var problems = string.Join("\n", Engine.Problems);
            Engine.Problems.Clear();
            Assert.IsEmpty(problems);
            Assert.AreEqual(_arraysBefore, Engine.LiveArrays, "native arrays");
        }

        /// <summary>Fills in fields as the inspector does, so only those that Unity serializes.</summary>
        internal static T With<T>(T target, object values)
        {
            foreach (var value in values.GetType().GetProperties())
            {
                var field = Field(target, value.Name);
                Assert.IsTrue(field.IsPublic || field.IsDefined(typeof(SerializeField)), value.Name);
                field.SetValue(target, value.GetValue(values));
            }
            return target;
        }

        internal static T Asset<T>(object values) where T : ScriptableObject =>
            With(ScriptableObject.CreateInstance<T>(), values);

        /// <summary>Fills a list of a type that only the package knows.</summary>
        internal static T WithRows<T>(T target, string list, params object[] rows)
        {
            var type = Field(target, list).FieldType.GetElementType();
            var items = Array.CreateInstance(type, rows.Length);
            for (var i = 0; i < rows.Length; i++)
                items.SetValue(With(Activator.CreateInstance(type), rows[i]), i);
            Field(target, list).SetValue(target, items);
            return target;
        }

        internal static QuantityDefinitionAsset Quantity(string id) => Asset<QuantityDefinitionAsset>(new { id });

        /// <summary>Loads a scene that has one object with that component.</summary>
        internal static T Place<T>(object values = null, string name = "Object") where T : Component =>
            Engine.Load(() => With(new GameObject(name).AddComponent<T>(), values ?? new { }));

        protected static QuantityLedgerComponent PlaceLedger(params QuantityDefinitionAsset[] definitions) =>
            Place<QuantityLedgerComponent>(new { definitions });

        /// <summary>Loads a ledger that defines gold and a container that defines speed.</summary>
        protected static AttributeContainer PlaceLedgerAndHero()
        {
            PlaceLedger(Quantity("gold"));
            var definitions = new[] { Asset<AttributeDefinitionAsset>(new { id = "speed" }) };
            return Place<AttributeContainer>(new { entityId = "hero", definitions });
        }

        protected static FieldInfo Field(object target, string name) =>
            target.GetType().GetField(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

        protected static void Menu(string title) => Engine.Marked<MenuItem>(Package)
            .Single(item => item.GetCustomAttribute<MenuItem>().menuItem == $"Tools/Tally/{title}").Invoke(null, null);

        protected static string Inspect(params UnityEngine.Object[] assets) =>
            string.Join("|", Screen.Draw(EditorHost.Inspect(assets), "OnInspectorGUI"));

        protected static void PlayAgain(Action inEditMode = null)
        {
            EditorHost.ExitPlayMode();
            inEditMode?.Invoke();
            EditorHost.EnterPlayMode(Package);
        }

        /// <summary>Takes the oldest problem from the console, which must have each of the words.</summary>
        protected static void Logged(params string[] words)
        {
            Assert.IsTrue(Engine.Problems.TryDequeue(out var problem), "nothing was logged");
            Contains(problem, words);
        }

        protected static string[] QuantityIds() => World.Ledger.Registered.Select(id => id.Value).ToArray();
    }
}
