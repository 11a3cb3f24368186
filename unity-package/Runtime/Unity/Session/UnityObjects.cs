#nullable enable
using UnityEngine;

namespace Tally
{
    /// <summary>Tells the engine-free assembly when a handler's script has been destroyed.</summary>
    internal sealed class UnityObjects : IEngineObjects
    {
        public bool IsEngineObject(object candidate) => candidate is Object;

        public bool IsDestroyed(object engineObject) => (Object)engineObject == null;
    }
}
