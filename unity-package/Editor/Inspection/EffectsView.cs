#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Tally.Inspection.Numbers;

namespace Tally.Inspection
{
    /// <summary>Each entity's effects. The value is the stacks, and setting it applies or removes the effect.</summary>
    public sealed class EffectsView : StoreView
    {
        public EffectsView(World world) : base(world, StoreKind.Effects) => Keep(world.Effects.Subscribe(change =>
            Record(change.EntityId, change.Id, Show(change.OldStacks), Show(change.NewStacks), change.Cause)));

        public override bool HasEntities => true;

        private EffectStore Effects => World.Effects;

        private protected override IEnumerable<(string Entity, string Id)> List() =>
            Effects.GetActive().Select(effect => (effect.EntityId, effect.Id));

        private protected override Row Read(string entity, string id) =>
            new(entity, id, Show(Effects.Stacks(entity, id)), TimeLeft(Effects.Remaining(entity, id)));

        private protected override void Write(string entity, string id, string text)
        {
            var (wanted, present, most) =
                (Whole(text), Effects.Stacks(entity, id), Effects.GetDefinition(id).MaxStacks);
            if (wanted < 0 || wanted > most)
                throw new FormatException($"'{id}' has from 0 to {Show(most)} stacks.");
            var steps = wanted < present ? new Transaction().RemoveEffect(entity, id) : new Transaction();
            for (var stacks = wanted < present ? 0 : present; stacks < wanted; stacks++)
                steps.ApplyEffect(entity, id);
            World.Apply(steps);
        }

        private protected override void Clear(Row row) => Effects.Remove(row.Entity, row.Id);

        private protected override string Describe(Row row)
        {
            var definition = Effects.GetDefinition(row.Id);
            var lines = definition.Modifiers.Select(each =>
                $"{Show(each.value)} to {each.attributeId} (kind {Show(each.kind)}, order {Show(each.order)})")
                .ToList();
            lines.AddRange(
                definition.Adds.Select(add => $"{add.Amount} to {add.Id} every {Show(definition.Every ?? 0)}"));
            lines.AddRange(Effects.GetActive(row.Entity).Where(effect => effect.Id == row.Id).Select(effect =>
                $"{Show(effect.Stacks)} of {Show(definition.MaxStacks)} stacks, {TimeLeft(effect.Remaining)}\n" +
                $"the newest has scale {Show(effect.Scale)}, from " +
                (effect.Source == "" ? "no source" : effect.Source)));
            return string.Join("\n", lines);
        }

        private static string TimeLeft(double time) =>
            double.IsInfinity(time) ? "until removed" : $"{Show(Math.Round(time, 2))} left";
    }
}
