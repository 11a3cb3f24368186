#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>Registers a scene's effects with the default world, and runs them on game time.</summary>
    [AddComponentMenu("Tally/Effects")]
    [DefaultExecutionOrder(-9350)]
    public sealed class EffectsComponent : SessionComponent
    {
        [SerializeField, Tooltip("Attributes that the effects name, if no file or container has registered them yet.")]
        private AttributeDefinitionAsset?[] attributes = Array.Empty<AttributeDefinitionAsset>();

        [SerializeField]
        private EffectDefinitionAsset?[] definitions = Array.Empty<EffectDefinitionAsset>();

        [SerializeField, Tooltip("Advance effects by each frame's scaled time. Off, the game calls Effects.Advance.")]
        private bool useGameTime = true;

        public bool UseGameTime
        {
            get => useGameTime;
            set => useGameTime = value;
        }

        // After any consumption component, whose clock runs the effects too.
        private void LateUpdate()
        {
            if (useGameTime && Join().ClaimFrame())
                Joined!.World.Effects.Advance(Time.deltaTime);
        }

        private protected override void SetUp(PlaySession session)
        {
            session.Definitions.Register(attributes);
            session.Definitions.Register(definitions);
        }
    }
}
