#nullable enable
using UnityEngine;

namespace Tally
{
    /// <summary>A component that gives a scene's definitions to the default world, once in each play session.</summary>
    public abstract class SessionComponent : MonoBehaviour
    {
        /// <summary>Null until it has woken, and again after a script reload, which cannot carry this type.</summary>
        private protected PlaySession? Joined { get; private set; }

        protected void Awake() => Join();

        // A script reload during play calls this without Awake.
        protected virtual void OnEnable() => Join();

        private protected PlaySession Join()
        {
            if (Joined != PlaySession.Current)
                SetUp(Joined = PlaySession.Current);
            return Joined;
        }

        private protected abstract void SetUp(PlaySession session);
    }
}
