#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally
{
    /// <summary>Gives the unsaved world of containers with a blank id the default world's effects and time.</summary>
    internal sealed class TransientEffects
    {
        private readonly EffectStore _saved;
        private readonly ContainerEntities _entities;
        private readonly HashSet<QuantityId> _incomes = new();
        private int _mirroredVersion;

        public TransientEffects(World saved, ContainerEntities entities)
        {
            (_saved, _entities) = (saved.Effects, entities);
            saved.Advanced = Advance;
        }

        public void Advance(double elapsed)
        {
            if (_mirroredVersion != 0)
                Mirror().Advance(elapsed);
        }

        /// <summary>The store, with any definitions that the default world has gained.</summary>
        public EffectStore Mirror()
        {
            var (store, version) = (_entities.Transient.Effects, _saved.DefinitionsVersion);
            if (version == _mirroredVersion)
                return store;
            _entities.MirrorDefinitions();
            _incomes.Clear();
            foreach (var definition in _saved.Registered.Select(_saved.GetDefinition))
            {
                foreach (var income in definition.Adds.Where(add => add.Store == StoreKind.Ledger).ToList())
                {
                    _incomes.Add(definition.Id);
                    definition.Adds.Remove(income);
                }
                definition.FormerIds = Array.Empty<string>();
                store.Register(definition);
            }
            _mirroredVersion = version;
            return store;
        }

        public void RefuseIncome(string effectId)
        {
            if (_incomes.Contains(effectId))
                throw new ArgumentException(
                    $"The effect '{effectId}' adds to a quantity, which a container with a blank id cannot have.");
        }
    }
}
