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
    public sealed class ConsumptionComponent : MonoBehaviour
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

        private PlaySession? _session;

        /// <summary>
        /// The default world's system, which outlasts this component. One that the game made first is used.
        /// </summary>
        public ConsumptionSystem System
        {
            get
            {
                var counter = Install().World.Consumption;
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

        private void Awake() => Publish();

        private void OnEnable()
        {
            // A script reload during play calls this without Awake.
            Publish();
            Enabled.Add(this);
        }

        // Late, so that an update includes the writers that this frame scheduled.
        private void LateUpdate()
        {
            if (Enabled.IndexOf(this) == 0 && secondsPerDay > 0 && Install().ClaimFrame())
                System.AdvanceWorld(Time.deltaTime, secondsPerDay);
        }

        private void OnDisable()
        {
            if (Enabled.Remove(this) && Enabled.Count == 0)
                ConsumptionSystem.Of(_session!.World.Consumption)?.Stop();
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

        private PlaySession Install()
        {
            if (_session == PlaySession.Current)
                return _session;
            _session = PlaySession.Current;
            var counter = _session.World.Consumption;
            if (overrideSettings)
                LogRefusal(() => counter.Settings = new(rule, ticksPerDay, updatesPerDay, blend));
            foreach (var id in resources)
            {
                // Registering again would drop the former ids that a definitions file gave.
                if (!counter.IsRegistered(id))
                    LogRefusal(() => counter.Register(id));
            }
            return _session;
        }

        private void LogRefusal(Action step)
        {
            try
            {
                step();
            }
            catch (Exception exception) when (exception is ArgumentException or TallyException)
            {
                UnityConsole.Error($"Tally skipped a consumption setting of '{name}': {exception.Message}", this);
            }
        }
    }
}
