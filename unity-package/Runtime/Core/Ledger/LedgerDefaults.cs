#nullable enable
using System;

namespace Tally
{
    /// <summary>The optional members of <see cref="IQuantityLedger"/>, made of its required ones.</summary>
    internal static class LedgerDefaults
    {
        public static bool TrySpend(IQuantityLedger ledger, string entityId, QuantityId id, long amount)
        {
            RequireAmount(amount);
            return (ledger.Get(entityId, id) >= amount || amount == 0) && TryAdd(ledger, entityId, id, -amount);
        }

        public static bool Transfer(IQuantityLedger ledger, string from, string to, QuantityId id, long amount)
        {
            RequireAmount(amount);
            if (ledger.Get(to, id) > long.MaxValue - amount || !ledger.TrySpend(from, id, amount))
                return false;
            if (TryAdd(ledger, to, id, amount))
                return true;
            ledger.Add(from, id, amount);
            return false;
        }

        public static IDisposable Subscribe(
            IQuantityLedger ledger, Action<QuantityChange> handler, NameOrKey id, string? prefix, NameOrKey entity,
            long? threshold = null)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            var (onlyId, onlyEntity) = (EventSubscription.NameOf(id), EventSubscription.NameOf(entity));
            EventSubscription? subscription = null;
            subscription = new EventSubscription(handler, () => ledger.Changed -= Hear);
            ledger.Changed += Hear;
            return subscription;

            void Hear(string entityId, QuantityId changed, long before, long after)
            {
                var passes = (onlyId == null || changed == onlyId) && (onlyEntity == null || entityId == onlyEntity)
                    && EventSubscription.IsUnder(changed.Value, prefix?.Trim(), StringComparison.OrdinalIgnoreCase)
                    && (threshold == null || before < threshold != after < threshold);
                if (passes && subscription!.IsActive)
                    handler(new QuantityChange(entityId, changed, before, after));
            }
        }

        public static IDisposable Observe(IQuantityLedger ledger, string entityId, QuantityId id, Action<long> handler)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            long? told = null;
            EventSubscription? subscription = null;
            subscription = new EventSubscription(handler, () => ledger.Changed -= Hear);
            ledger.Changed += Hear;
            Hear(entityId, id, 0, 0);
            return subscription;

            void Hear(string entity, QuantityId changed, long before, long after)
            {
                if (entity != entityId || changed != id || !ledger.TryGet(entityId, id, out var now) || now == told)
                    return;
                told = now;
                if (subscription!.IsActive)
                    handler(now);
            }
        }

        /// <summary>The interface does not tell the bounds, so an add that was clamped is taken back.</summary>
        private static bool TryAdd(IQuantityLedger ledger, string entityId, QuantityId id, long delta)
        {
            var before = ledger.Get(entityId, id);
            if (delta == 0 || ledger.Add(entityId, id, delta) == before + delta)
                return true;
            ledger.Set(entityId, id, before);
            return false;
        }

        private static void RequireAmount(long amount)
        {
            if (amount < 0)
                throw new ArgumentException($"The amount {amount} is negative.", nameof(amount));
        }
    }
}
