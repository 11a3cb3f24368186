#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>Declares a scene's flags in the default world, before the scene's other scripts wake.</summary>
    [AddComponentMenu("Tally/Declared Flags")]
    [DefaultExecutionOrder(-9500)]
    public sealed class DeclaredFlagsComponent : SessionComponent
    {
        [SerializeField]
        private FlagDefinitionAsset?[] definitions = Array.Empty<FlagDefinitionAsset>();

        [SerializeField, Tooltip("From here on, a write to a flag that nothing has declared throws.")]
        private bool refuseUndeclaredFlags;

        private protected override void SetUp(PlaySession session)
        {
            session.Definitions.Register(definitions);
            if (refuseUndeclaredFlags)
                session.World.Flags.SetDeclaredOnly(true);
        }
    }
}
