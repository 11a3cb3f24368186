#nullable enable
using System;

namespace Tally.Inspection
{
    /// <summary>Why Tally refuses something, as text to show. It is empty if Tally does not.</summary>
    public static class Refusal
    {
        /// <summary>The library is asked, on a scratch world, so the inspector and the game cannot disagree.</summary>
        public static string Of(IQuantityDefinition definition) =>
            OnScratch(world => world.Ledger.Register(definition));

        /// <inheritdoc cref="Of(IQuantityDefinition)"/>
        public static string Of(AttributeDefinition definition) =>
            OnScratch(world => world.Attributes.Register(definition));

        /// <summary>The same, taking the attributes and quantities that it names to be registered.</summary>
        public static string Of(EffectDefinition definition) =>
            OnScratch(world => world.Effects.RegisterAlone(definition));

        internal static string Of(Action action) => Or(() =>
        {
            action();
            return "";
        });

        internal static string Or(Func<string> describe)
        {
            try
            {
                return describe();
            }
            catch (Exception exception)
                when (exception is ArgumentException or FormatException or TallyException or DllNotFoundException)
            {
                return exception.Message;
            }
        }

        private static string OnScratch(Action<World> register) => Of(() =>
        {
            using var scratch = new World();
            register(scratch);
        });
    }
}
