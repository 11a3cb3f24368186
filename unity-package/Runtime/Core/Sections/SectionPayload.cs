#nullable enable
using Tally.Native;

namespace Tally
{
    public enum PayloadKind
    {
        /// <summary>There is no such section.</summary>
        None,
        Text,
        Bytes,

        /// <summary>Bytes in another engine's own encoding, such as a Godot Variant.</summary>
        Encoded,
    }

    /// <summary>
    /// What a section holds. A string or a byte array converts to one; null and the default are none.
    /// </summary>
    public readonly unsafe struct SectionPayload
    {
        private readonly object? _content;

        internal SectionPayload(PayloadKind kind, object? content) =>
            (Kind, _content) = (content == null ? PayloadKind.None : kind, content);

        internal SectionPayload(tally_payload native)
        {
            Kind = (PayloadKind)native.kind;
            _content = Kind switch
            {
                PayloadKind.None => null,
                PayloadKind.Text => native.data.ToString(),
                _ => native.data.ToBytes(),
            };
        }

        public PayloadKind Kind { get; }

        /// <summary>Null unless it is text.</summary>
        public string? Text => _content as string;

        /// <summary>Null if it is text, or none.</summary>
        public byte[]? Bytes => _content as byte[];

        public static implicit operator SectionPayload(string? text) => new(PayloadKind.Text, text);

        public static implicit operator SectionPayload(byte[]? bytes) => new(PayloadKind.Bytes, bytes);

        public override string ToString() => Text ?? (Bytes is { } bytes ? $"{bytes.Length} bytes" : "");

        internal tally_payload ToNative(Pins pins) =>
            new() { kind = (uint)Kind, data = Kind == PayloadKind.Text ? pins.Text(Text) : pins.Bytes(Bytes) };
    }
}
