using System;
using System.Linq;

namespace Tally.Tests.Scenarios
{
    internal sealed partial class Player
    {
        private object Do(Node step)
        {
            var (entity, id, name, to) = (step["entity"]?.String, step["id"]?.String, step["name"]?.String, step["to"]?.String);
            var (ledger, flags, consumption, attributes) = (_world.Ledger, _world.Flags, _world.Consumption, _world.Attributes);
            var value = step["value"];
            return step["do"].String switch
            {
                "define" when name != null => Run(() => _world.Define(name, step["text"].Text)),
                "define" => Run(() => _world.Define(step["text"].Text)),
                "restart" => Run(Restart),
                "hash" => _world.StateHash(),
                "snapshot" when _named.TryGetValue(name, out var held) => Run(() => _world.Capture((WorldSnapshot)held)),
                "snapshot" => _named[name] = _world.Snapshot(),
                "snapshot.save" => ((WorldSnapshot)_named[name]).Save(),
                "rollback" => Run(() => _world.Rollback((WorldSnapshot)_named[name])),
                "transact" => Transact(step["steps"], onlyTries: step["try"] != null),
                "repeat" => Run(() => Enumerable.Repeat(step["steps"], (int)step["times"].Long).ToList().ForEach(PlayInner)),
                "subscribe" => _named[name] = Subscribe(step, name, id, entity),
                "observe" => _named[name] = Observe(step, name, id, entity),
                "field.get" => ((DefinedStore)StoreOf(step)).GetField(id, name),
                "field.int" => ((DefinedStore)StoreOf(step)).GetLongField(id, name, value.Long),
                "cancel" => Run(_named[name].Dispose),
                "entity.reset" => Run(() => _world.ResetEntity(entity)),
                "entity.remove" => Run(() => _world.RemoveEntity(entity)),
                "ledger.get" => ledger.Get(entity, id),
                "ledger.set" => ledger.Set(entity, id, value.Long),
                "ledger.add" => ledger.Add(entity, id, value.Long),
                "ledger.spend" => ledger.TrySpend(entity, id, value.Long),
                "ledger.transfer" => ledger.Transfer(entity, to, id, value.Long),
                "ledger.reset" => ledger.Reset(entity, id),
                "ledger.registered" => step["category"] is { } only ? ledger.GetRegistered(only.String) : ledger.Registered,
                "ledger.touched" => ledger.GetTouched(entity),
                "ledger.entities" => ledger.Entities,
                "ledger.column" => ledger.GetColumn(id),
                "flag.get" => flags.Get(id),
                "flag.set" => flags.Set(id, value.Flag),
                "flag.unset" => flags.Unset(id),
                "flag.number" => flags.GetNumber(id, double.NaN) is var read && !double.IsNaN(read) ? read : null,
                "flag.has" => flags.Has(id),
                "flag.keys" when step["prefix"] is { } under => flags.GetUnder(under.String).Select(flag => flag.Key),
                "flag.keys" => flags.Keys,
                "flag.clear" => Run(flags.Clear),
                "consumption.add" => Run(() => consumption.Add(id, value.Long)),
                "consumption.get" => consumption.Get(id),
                "consumption.update" => Run(consumption.Update),
                "consumption.reset" => Run(consumption.Clear),
                "consumption.advance" => consumption.Advance(value.Long),
                "consumption.restore" => Run(() => consumption.LoadArrays(Ints(step["accumulators"]), Ints(step["consumptions"]))),
                "attribute.base" => attributes.GetBase(entity, id),
                "attribute.get" => attributes.GetEffective(entity, id),
                "attribute.set" => attributes.SetBase(entity, id, (float)value.Double),
                "attribute.add" => attributes.AddBase(entity, id, (float)value.Double),
                "attribute.explain" => Summary(attributes.Explain(entity, id)),
                "attribute.parent" => Run(() => attributes.SetParent(entity, to)),
                "attribute.provider" => _named[name] = attributes.AddProvider(entity, ProviderFor(step)),
                "attribute.combiner" when entity == null => Run(() => attributes.SetCombiner(CombinerFor(step))),
                "attribute.combiner" => Run(() => attributes.SetCombiner(entity, CombinerFor(step))),
                "attribute.settle" => Run(() => attributes.Settle(entity)),
                "attribute.sources" =>
                    attributes.Explain(entity, id).Modifiers.Select(modifier => modifier.source ?? ""),
                "clock.advance" => Run(() => _world.Advance(value.Double, step["day"].Double)),
                var verb when verb.StartsWith("effect.", StringComparison.Ordinal) => DoEffectStep(step, entity, id),
                _ => DoSaveStep(step, id, name),
            };
        }

        private static object Run(Action action)
        {
            action();
            return null;
        }

        private static int[] Ints(Node list) => list.Items.Select(item => (int)item.Long).ToArray();

        private static object Summary(AttributeExplanation how) =>
            (how.Base, how.Modifiers.Select(modifier => modifier.value), how.Combined, how.Value);

        private void Restart()
        {
            Dispose();
            _world = new World();
        }

        private object Transact(Node steps, bool onlyTries)
        {
            var transaction = new Transaction();
            foreach (var step in steps.Items)
            {
                var (entity, id, value) = (step["entity"]?.String, step["id"].String, step["value"]);
                _ = step["do"].String switch
                {
                    "ledger.set" => transaction.Set(entity, id, value.Long),
                    "ledger.add" => transaction.Add(entity, id, value.Long),
                    "ledger.spend" => transaction.Spend(entity, id, value.Long),
                    "ledger.transfer" => transaction.Transfer(entity, step["to"].String, id, value.Long),
                    "ledger.grant" => transaction.Grant(entity, id, value.Long),
                    "ledger.atLeast" => transaction.RequireAtLeast(entity, id, value.Long),
                    "ledger.atMost" => transaction.RequireAtMost(entity, id, value.Long),
                    "flag.set" => transaction.SetFlag(id, value.Flag),
                    "flag.unset" => transaction.UnsetFlag(id),
                    "flag.require" => transaction.RequireFlag(id, value.Flag),
                    "attribute.set" => transaction.SetBase(entity, id, (float)value.Double),
                    "attribute.add" => transaction.AddBase(entity, id, (float)value.Double),
                    "effect.apply" => transaction.ApplyEffect(
                        entity, id, step["source"]?.String, step["scale"]?.Double ?? 1, step["duration"]?.Double),
                    "effect.remove" => transaction.RemoveEffect(entity, id),
                    "effect.require" => transaction.RequireEffect(entity, id, (int)value.Long),
                    var unknown => throw new NotSupportedException(unknown),
                };
            }
            if (onlyTries)
                return _world.CanApply(transaction);
            return _world.TryApply(transaction) ? "applied" : (object)transaction.DeclinedStep;
        }

        private IDisposable Observe(Node step, string name, string id, string entity) => step["store"].String switch
        {
            "ledger" => _world.Ledger.Observe(entity, id, value => _events.Add((name, value))),
            "flags" => _world.Flags.Observe(id, value => _events.Add((name, value))),
            "attributes" => _world.Attributes.ObserveBase(entity, id, value => _events.Add((name, value))),
            var unknown => throw new NotSupportedException(unknown),
        };

        private IDisposable Subscribe(Node step, string name, string id, string entity)
        {
            var prefix = step["prefix"]?.String;

            void Record(QuantityChange change)
            {
                var how = step["threshold"] == null ? change.Cause : (object)change.Direction;
                _events.Add((name, change.EntityId, change.Id, change.OldValue, change.NewValue, how));
                if (change.NewValue == step["when"]?.Long)
                    PlayInner(step["steps"]);
            }

            return step["store"].String switch
            {
                "ledger" when step["threshold"] is { } at => _world.Ledger.SubscribeThreshold(id, at.Long, Record, entity),
                "ledger" => _world.Ledger.Subscribe(Record, id, prefix, entity),
                "flags" => _world.Flags.Subscribe(c => _events.Add((name, c.Key, c.Old, c.New, c.Cause)), id, prefix),
                "attributes" => _world.Attributes.Subscribe(
                    c => _events.Add((name, c.EntityId, c.Id, c.OldValue, c.NewValue, c.Cause)), id, prefix, entity),
                "effects" => _world.Effects.Subscribe(
                    c => _events.Add((name, c.EntityId, c.Id, c.OldStacks, c.NewStacks, c.Cause)), id, prefix, entity),
                "world" => _world.SubscribeReloaded(_ => _events.Add(new[] { name })),
                var unknown => throw new NotSupportedException(unknown),
            };
        }

        private Provider ProviderFor(Node step) => new((_, id, modifiers) =>
        {
            if (id != step["id"].String)
                return;
            var value = step["value"]?.Double ?? _world.Attributes.GetEffective(step["entity"].String, step["reads"].String);
            modifiers.Add(new AttributeModifier((float)value));
            if (step["fails"] != null)
                throw new TimeoutException("The script asks this provider to fail.");
        });

        private static IModifierCombiner CombinerFor(Node step) => step["rule"].String == "sum"
            ? ModifierCombiners.Additive
            : new Combiner((start, all) => all.Aggregate(start, (product, next) => product * next.value));
    }
}
