#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;
using static Tally.Native.NativeMethods;

// Conversions for the generated structs. Text is never copied on its way in: callers pin it for the call.
namespace Tally.Native
{
    internal unsafe partial struct tally_text
    {
        /// <summary>UTF-16, from a string and the pointer that pins it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public tally_text(char* pinned, string? text)
        {
            data = (byte*)pinned;
            length = text == null ? 0 : (uint)text.Length;
            encoding = TALLY_UTF16;
        }

        public tally_text(byte* pinned, int byteCount)
        {
            data = pinned;
            length = (uint)byteCount;
            encoding = TALLY_UTF8;
        }

        /// <summary>For text that the library gave, which is UTF-8.</summary>
        public override string ToString() => length == 0 ? "" : Encoding.UTF8.GetString(data, (int)length);

        public byte[] ToBytes() => new ReadOnlySpan<byte>(data, (int)length).ToArray();

        /// <summary>Makes no new string if a short text is still what it was.</summary>
        public string ToString(string? former)
        {
            const int Short = 256;
            if (former == null || length is 0 or > Short)
                return ToString();
            var room = stackalloc char[Short];
            var text = new ReadOnlySpan<char>(room, Encoding.UTF8.GetChars(data, (int)length, room, Short));
            return text.SequenceEqual(former.AsSpan()) ? former : text.ToString();
        }

        public static string[] ToStrings(tally_text* texts, uint count)
        {
            var strings = new string[count];
            for (var i = 0; i < count; i++)
                strings[i] = texts[i].ToString();
            return strings;
        }
    }

    internal unsafe partial struct tally_ref
    {
        /// <summary>Names no managed type, so Burst compiles it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public tally_ref(long key)
        {
            this.key = (ulong)key;
            name = default;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public tally_ref(long key, char* pinned, string? name)
        {
            this.key = (ulong)key;
            this.name.data = (byte*)pinned;
            this.name.length = name == null ? 0 : (uint)name.Length;
            this.name.encoding = TALLY_UTF16;
        }

        /// <summary>
        /// In place, since Mono clears and copies a new struct with calls. A key leaves the name unread.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Aim(tally_ref* target, long key, char* pinned, string? name)
        {
            target->key = (ulong)key;
            if (key != 0)
                return;
            target->name.data = (byte*)pinned;
            target->name.length = name is null ? 0 : (uint)name.Length;
            target->name.encoding = TALLY_UTF16;
        }
    }

    internal unsafe partial struct tally_value
    {
        /// <summary>The kind says whether the library reads the bits as the integer or as the number.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public tally_value(FlagKind kind, long bits)
        {
            this.kind = (uint)kind;
            integer = bits;
            number = *(double*)&bits;
            text = default;
        }

        public long Bits
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => kind == TALLY_VALUE_FLOAT ? BitConverter.DoubleToInt64Bits(number) : integer;
        }

        public FlagValue ToFlag() => kind == TALLY_VALUE_STRING ? text.ToString() : new FlagValue((FlagKind)kind, Bits);
    }

    internal unsafe partial struct tally_string
    {
        /// <summary>Copies the text, and frees the library's.</summary>
        public string Take()
        {
            using var owner = new Lent(buffer);
            return text.ToString();
        }

        public byte[] TakeBytes()
        {
            using var owner = new Lent(buffer);
            return text.ToBytes();
        }
    }

    internal unsafe delegate T EntryReader<T>(tally_entry* entry);

    internal unsafe partial struct tally_list
    {
        /// <summary>Converts the entries, and frees the library's.</summary>
        public T[] Take<T>(EntryReader<T> read)
        {
            using var owner = new Lent(buffer);
            var items = new T[count];
            for (var i = 0; i < items.Length; i++)
                items[i] = read(entries + i);
            return items;
        }

        public string[] TakeItems() => Take(entry => entry->item.name.ToString());

        public KeyValuePair<string, FlagValue>[] TakeValues() =>
            Take(entry => KeyValuePair.Create(entry->item.name.ToString(), entry->value.ToFlag()));

        public string[] TakeEntities() => Take(entry => entry->entity.name.ToString());
    }

    /// <summary>Frees a buffer that the library lent, if it lent one.</summary>
    internal readonly ref struct Lent
    {
        private readonly ulong _buffer;

        public Lent(ulong buffer) => _buffer = buffer;

        public void Dispose()
        {
            if (_buffer != 0)
                Errors.Check(tally_buffer_free(_buffer));
        }
    }
}
