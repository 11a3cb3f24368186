#nullable enable
using System;
using Ink.Runtime;

namespace Tally.Samples
{
    /// <summary>Gives a story the functions that Shop.ink declares, and keeps its place in the world's saves.</summary>
    public static class InkBinding
    {
        /// <summary>Dispose the result when the story's object goes. Its place stays in the section.</summary>
        public static IDisposable Bind(Story story, World world, string section)
        {
            // Ink runs ahead of the line that it shows, and then rewinds. That is safe only for reads.
            story.BindExternalFunction<string, object>(
                "flag", (key, fallback) => ToInk(world.Flags.Get(key)) ?? fallback, lookaheadSafe: true);
            story.BindExternalFunction<string, string>(
                "quantity", (entity, id) => Narrow(world.Ledger.Get(entity, id)), lookaheadSafe: true);

            story.BindExternalFunction<string, object>(
                "set_flag", (key, value) => world.Flags.Set(key, ToFlag(value)), lookaheadSafe: false);
            story.BindExternalFunction<string, string, int>(
                "buy", (entity, id, price) =>
                    world.TryApply(new Transaction().Spend(entity, "gold", price).Grant(entity, id, 1)),
                lookaheadSafe: false);

            return world.Sections.Own(section, () => story.state.ToJson(), payload =>
            {
                if (payload.Text is { } json)
                    story.state.LoadJson(json);
                else
                    story.ResetState();
            });
        }

        /// <summary>Ink's ints have 32 bits, and it would wrap a larger one around.</summary>
        private static int Narrow(long value) => (int)Math.Clamp(value, int.MinValue, int.MaxValue);

        private static object? ToInk(FlagValue value) =>
            value.Kind == FlagKind.Int ? Narrow(value.AsLong()) : value.Boxed;

        private static FlagValue ToFlag(object value) => value switch
        {
            bool truth => (FlagValue)truth,
            int whole => whole,
            float number => number,
            string text => text,
            _ => throw new ArgumentException($"A flag holds a bool, a number or a string, not '{value}'."),
        };
    }
}
