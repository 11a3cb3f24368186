#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>Declares a scene's flags in the default world, before the scene's other scripts wake.</summary>
    [AddComponentMenu("Tally/Declared Flags")]
    [DefaultExecutionOrder(-9500)]
    public sealed class DeclaredFlagsComponent : MonoBehaviour
    {
        [SerializeField]
        private FlagDefinitionAsset?[] definitions = Array.Empty<FlagDefinitionAsset>();

        [SerializeField, Tooltip("From here on, a write to a flag that nothing has declared throws.")]
        private bool refuseUndeclaredFlags;

        private PlaySession? _session;

        private void Awake() => Install();

        // A script reload during play calls this without Awake.
        private void OnEnable() => Install();

        private void Install()
        {
            if (_session == PlaySession.Current)
                return;
            _session = PlaySession.Current;
            _session.Definitions.Register(definitions);
            if (refuseUndeclaredFlags)
                _session.World.Flags.SetDeclaredOnly(true);
        }
    }
}
