using System;
using System.Linq;

namespace Tally.Tests.Scenarios
{
    internal sealed partial class Player
    {
        private object DoEffectStep(Node step, string entity, string id)
        {
            var (effects, source) = (_world.Effects, step["source"]?.String);
            return step["do"].String switch
            {
                "effect.apply" =>
                    effects.Apply(entity, id, source, step["scale"]?.Double ?? 1, step["duration"]?.Double),
                "effect.remove" when source != null && entity == null => effects.RemoveBySource(source) > 0,
                "effect.remove" when source != null => effects.RemoveBySource(source, entity) > 0,
                "effect.remove" => effects.Remove(entity, id),
                "effect.stacks" => effects.Stacks(entity, id),
                "effect.remaining" => effects.Remaining(entity, id) is var time && double.IsFinite(time) ? time : null,
                "effect.list" => effects.GetActive(entity).Select(effect => (effect.Id, effect.Stacks)),
                "effect.advance" => Run(() => effects.Advance(step["value"].Double)),
                var unknown => throw new NotSupportedException(unknown),
            };
        }
    }
}
