#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tally
{
    /// <summary>
    /// Registers a scene's resources with the default world, and feeds game time to the clock of its consumption and
    /// effects.
    /// </summary>
    [AddComponentMenu("Tally/Consumption")]
    [DefaultExecutionOrder(-9500)]
    public sealed class ConsumptionComponent : SessionComponent
    {
        /// <summary>Only the first moves the clock, so overlapping scenes do not double its speed.</summary>
        private static readonly List<ConsumptionComponent> Enabled = new();

        [SerializeField, Tooltip("Resource ids, in the order of the arrays.")]
        private string[] resources = Array.Empty<string>();

        [SerializeField, Min(0)]
        [Tooltip("Seconds of scaled time in a day. At 0, the game calls System.Advance itself.")]
        private float secondsPerDay = 600;

        [SerializeField, Tooltip("Replace the world's settings, which a definitions file may give, with those below.")]
        private bool overrideSettings;

        [SerializeField]
        private SmoothingRule rule;

        [SerializeField, Min(1)]
        private int ticksPerDay = 262144;

        [SerializeField, Min(1)]
        private int updatesPerDay = 32;

        [SerializeField]
        [Tooltip("The share of the distance to the latest rate that one update covers: above 0, up to 1.")]
        private double blend = 0.3;

        /// <summary>
        /// The default world's system, which outlasts this component. One that the game made first is used.
        /// </summary>
        public ConsumptionSystem System
        {
            get
            {
                var counter = Join().World.Consumption;
                return ConsumptionSystem.Of(counter) ?? (counter.Settings.Rule == SmoothingRule.Classic
                    ? new CountConsumptionSystem(counter)
                    : new ConsumptionSystem(counter));
            }
        }

        /// <summary>Seconds of scaled time in a day. At 0 the component leaves the clock alone.</summary>
        public float SecondsPerDay
        {
            get => secondsPerDay;
            set => secondsPerDay = value >= 0
                ? value
                : throw new ArgumentOutOfRangeException(nameof(value), value, "A day lasts 0 seconds or more.");
        }

        protected override void OnEnable()
        {
            Publish();
            Enabled.Add(this);
        }

        // Late, so that an update includes the writers that this frame scheduled.
        private void LateUpdate()
        {
            if (Enabled.IndexOf(this) == 0 && secondsPerDay > 0 && Join().ClaimFrame())
                System.AdvanceWorld(Time.deltaTime, secondsPerDay);
        }

        private void OnDisable()
        {
            if (Enabled.Remove(this) && Enabled.Count == 0)
                ConsumptionSystem.Of(Joined!.World.Consumption)?.Stop();
        }

        private void Publish()
        {
            PublishUnlessTaken(System);
            if (System is CountConsumptionSystem classic)
                PublishUnlessTaken(classic);
        }

        private static void PublishUnlessTaken<T>(T system) where T : ConsumptionSystem
        {
            if (!ServiceRegistry.TryResolve<T>(out var published) || published.IsDisposed)
                ServiceRegistry.Register(system);
        }

        private protected override void SetUp(PlaySession session)
        {
            var (counter, skipped) = (session.World.Consumption, $"Tally skipped a consumption setting of '{name}'");
            if (overrideSettings)
                Refusal.Log(() => counter.Settings = new(rule, ticksPerDay, updatesPerDay, blend), skipped, this);
            foreach (var id in resources)
            {
                // Registering again would drop the former ids that a definitions file gave.
                if (!counter.IsRegistered(id))
                    Refusal.Log(() => counter.Register(id), skipped, this);
            }
            Publish();
        }
    }
}
