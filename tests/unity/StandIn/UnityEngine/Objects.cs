#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using StandIn;

namespace UnityEngine
{
    public class Object
    {
        internal bool Destroyed;

        public string name { get; set; } = "";

        // As in Unity, a destroyed object equals null.
        public static bool operator ==(Object? x, Object? y) =>
            x is null ? y is null || y.Destroyed : y is null ? x.Destroyed : ReferenceEquals(x, y);

        public static bool operator !=(Object? x, Object? y) => !(x == y);

        public static void Destroy(Object obj) => Engine.DestroyAfterUpdate(obj);

        public static void DestroyImmediate(Object obj) => Engine.Destroy(obj);

        public override bool Equals(object? other) => ReferenceEquals(this, other);

        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => bytes = System.Text.Encoding.UTF8.GetBytes(text);

        public byte[] bytes { get; }

        public string text => System.Text.Encoding.UTF8.GetString(bytes);
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        private bool _activeSelf = true;

        public GameObject(string name)
        {
            (this.name, scene) = (name, new SceneManagement.Scene(valid: !Engine.MakingPrefab));
            transform = AddComponent<Transform>();
            Engine.Objects.Add(this);
        }

        public Transform transform { get; }

        public SceneManagement.Scene scene { get; }

        public bool activeInHierarchy => scene.IsValid() && Chain.All(link => link._activeSelf);

        internal IEnumerable<GameObject> Chain
        {
            get
            {
                for (var link = this; link is not null; link = link.transform?.parent?.gameObject)
                    yield return link;
            }
        }

        public void SetActive(bool value)
        {
            _activeSelf = value;
            Engine.Settle();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var required = componentType.GetCustomAttributes<RequireComponent>()
                .SelectMany(need => new[] { need.m_Type0, need.m_Type1 }).OfType<Type>();
            foreach (var type in required.Where(type => !Components.Any(type.IsInstanceOfType)))
                AddComponent(type);
            var component = (Component)Activator.CreateInstance(componentType, nonPublic: true);
            (component.gameObject, component.name) = (this, name);
            Components.Add(component);
            Engine.Settle();
            return component;
        }

        public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

        public void GetComponentsInParent<T>(bool includeInactive, List<T> results)
        {
            Engine.RequireMainThread();
            if (Destroyed)
                throw new InvalidOperationException("The object has been destroyed.");
            results.Clear();
            var links = Chain.Where(link => includeInactive || link.activeInHierarchy);
            results.AddRange(links.SelectMany(link => link.Components.OfType<T>()));
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; } = null!;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();

        public T GetComponentInParent<T>(bool includeInactive)
        {
            var found = new List<T>();
            gameObject.GetComponentsInParent(includeInactive, found);
            return found.FirstOrDefault();
        }
    }

    public class Transform : Component
    {
        private Transform? _parent;

        public Transform? parent
        {
            get => _parent;
            set
            {
                _parent = value;
                Engine.SendBelow(gameObject, "OnTransformParentChanged");
            }
        }
    }

    public class Behaviour : Component
    {
        private bool _enabled = true;

        public bool enabled
        {
            get => _enabled;
            set
            {
                _enabled = value;
                Engine.Settle();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool Awoken;
        internal bool Running;
        internal bool Started;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        private readonly bool _valid;

        internal Scene(bool valid) => _valid = valid;

        public bool IsValid() => _valid;
    }
}
