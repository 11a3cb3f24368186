using System;
using StandIn;

namespace Tally.Benchmarks
{
    /// <summary>A play session of the stand-in for Unity, which must log no problem.</summary>
    internal static class PlayMode
    {
        public static void Enter() => Engine.Play(typeof(AttributeContainer).Assembly);

        public static void Exit()
        {
            Engine.Quit();
            if (Engine.Problems.TryPeek(out var problem))
                throw new InvalidOperationException($"The play session logged: {problem}");
        }
    }
}
