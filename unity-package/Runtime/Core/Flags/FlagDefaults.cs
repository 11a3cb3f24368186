#nullable enable
using System;

namespace Tally
{
    /// <summary>The optional members of <see cref="IWorldFlagService"/>, made of its required ones.</summary>
    internal static class FlagDefaults
    {
        public static int Narrow(long value) => value == (int)value ? (int)value : throw TooWide(value, "SetLong");

        public static float Narrow(double value) =>
            FlagValue.FitsSingle(value) ? (float)value : throw TooWide(value, "SetDouble");

        public static IDisposable Subscribe(
            IWorldFlagService flags, Action<FlagChange> handler, NameOrKey key, string? prefix)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            var onlyKey = EventSubscription.NameOf(key);
            EventSubscription? subscription = null;
            subscription = new EventSubscription(handler, () => flags.Changed -= Hear);
            flags.Changed += Hear;
            return subscription;

            void Hear(FlagChange change)
            {
                var passes = (onlyKey == null || change.Key == onlyKey)
                    && EventSubscription.IsUnder(change.Key, prefix, StringComparison.Ordinal);
                if (passes && subscription!.IsActive)
                    handler(change);
            }
        }

        public static IDisposable Observe(IWorldFlagService flags, string key, Action<FlagValue> handler)
        {
            _ = handler ?? throw new ArgumentNullException(nameof(handler));
            var told = Read(flags, key);
            EventSubscription? subscription = null;
            subscription = new EventSubscription(handler, () => flags.Changed -= Hear);
            flags.Changed += Hear;
            if (subscription.IsActive)
                handler(told);
            return subscription;

            void Hear(FlagChange change)
            {
                var now = change.Key == key ? Read(flags, key) : told;
                if (now != told && subscription!.IsActive)
                    handler(told = now);
            }
        }

        private static FlagValue Read(IWorldFlagService flags, string key) =>
            !flags.TryGetKind(key, out var kind) ? default : kind switch
            {
                FlagKind.Bool => (FlagValue)flags.GetBool(key),
                FlagKind.Int => flags.GetLong(key),
                FlagKind.Float => flags.GetDouble(key),
                _ => flags.GetString(key),
            };

        private static ArgumentOutOfRangeException TooWide(object value, string member) =>
            new(nameof(value), value, $"The value does not fit 32 bits, and this service does not implement {member}.");
    }
}
