#nullable enable
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>The source, scale and duration with which an effect is applied.</summary>
    internal readonly unsafe struct EffectApplication
    {
        public readonly string? Source;

        private readonly double _scale;
        private readonly double? _duration;

        public EffectApplication(string? source, double scale, double? duration)
        {
            Source = source;
            _scale = scale;
            _duration = duration;
        }

        public tally_application ToNative(char* pinnedSource) => new()
        {
            size = (uint)sizeof(tally_application),
            options = TALLY_HAS_SCALE | (_duration.HasValue ? TALLY_HAS_DURATION : 0),
            source = new tally_text(pinnedSource, Source),
            scale = _scale,
            duration = _duration.GetValueOrDefault(),
        };
    }
}
