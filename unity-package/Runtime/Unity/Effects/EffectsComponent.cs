#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>Registers a scene's effects with the default world, and runs them on game time.</summary>
    [AddComponentMenu("Tally/Effects")]
    [DefaultExecutionOrder(-9350)]
    public sealed class EffectsComponent : MonoBehaviour
    {
        [SerializeField, Tooltip("Attributes that the effects name, if no file or container has registered them yet.")]
        private AttributeDefinitionAsset?[] attributes = Array.Empty<AttributeDefinitionAsset>();

        [SerializeField]
        private EffectDefinitionAsset?[] definitions = Array.Empty<EffectDefinitionAsset>();

        [SerializeField, Tooltip("Advance effects by each frame's scaled time. Off, the game calls Effects.Advance.")]
        private bool useGameTime = true;

        private PlaySession? _session;

        public bool UseGameTime
        {
            get => useGameTime;
            set => useGameTime = value;
        }

        private void Awake() => Install();

        // A script reload during play calls this without Awake.
        private void OnEnable() => Install();

        // After any consumption component, whose clock runs the effects too.
        private void LateUpdate()
        {
            if (useGameTime && Install().ClaimFrame())
                _session!.World.Effects.Advance(Time.deltaTime);
        }

        private PlaySession Install()
        {
            if (_session == PlaySession.Current)
                return _session;
            _session = PlaySession.Current;
            _session.Definitions.Register(attributes);
            _session.Definitions.Register(definitions);
            return _session;
        }
    }
}
