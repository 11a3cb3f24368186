#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Tally.Native
{
    /// <summary>Pins any number of strings until disposed. It allocates, so hot paths use <c>fixed</c>.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> _handles = new();

        public tally_text Text(string? text) => new((char*)Pin(text), text);

        public tally_ref Ref(NameOrKey target) => new(target.Key, (char*)Pin(target.Name), target.Name);

        public tally_text* Texts(IEnumerable<string>? texts, out uint count)
        {
            var views = texts?.Select(Text).ToArray() ?? Array.Empty<tally_text>();
            count = (uint)views.Length;
            return count == 0 ? null : (tally_text*)Pin(views);
        }

        public tally_value Value(FlagValue value) => new(value.Kind, value.Bits) { text = Text(value.Text) };

        public tally_field* Fields(IEnumerable<KeyValuePair<string, FlagValue>> fields, out uint count)
        {
            var views = fields.Select(it => new tally_field { name = Text(it.Key), value = Value(it.Value) }).ToArray();
            count = (uint)views.Length;
            return Items(views);
        }

        public tally_text Bytes(byte[]? bytes) => new((byte*)Pin(bytes), bytes?.Length ?? 0);

        public T* Items<T>(T[] items) where T : unmanaged => items.Length == 0 ? null : (T*)Pin(items);

        public void Dispose() => _handles.ForEach(handle => handle.Free());

        private void* Pin(object? target)
        {
            if (target == null)
                return null;
            var handle = GCHandle.Alloc(target, GCHandleType.Pinned);
            _handles.Add(handle);
            return (void*)handle.AddrOfPinnedObject();
        }
    }
}
