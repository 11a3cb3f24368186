#nullable enable
using System;
using System.Collections.Generic;
using Tally.Native;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>A transaction's steps. Their text is copied into one array, so that one pin holds all of it.</summary>
    internal sealed unsafe class StepList
    {
        private readonly List<(uint Verb, NameOrKey Entity, NameOrKey Item, NameOrKey Payee, FlagValue Value)> _steps = new();
        private readonly List<(int Step, EffectApplication Application)> _applications = new();
        private tally_application[] _nativeApplications = Array.Empty<tally_application>();
        private tally_step[] _native = Array.Empty<tally_step>();
        private tally_value[] _results = Array.Empty<tally_value>();

        // Never empty, because an empty name must not become a null one.
        private char[] _text = new char[1];
        private int _textLength;

        public int Count => _steps.Count;

        public void Add(uint verb, NameOrKey entity, NameOrKey item, NameOrKey payee, FlagValue value)
        {
            static int Length(string? text) => text?.Length ?? 0;
            _textLength = checked(
                _textLength + Length(entity.Name) + Length(item.Name) + Length(payee.Name) + Length(value.Text));
            _steps.Add((verb, entity, item, payee, value));
        }

        public void GiveLast(EffectApplication application)
        {
            _textLength = checked(_textLength + (application.Source?.Length ?? 0));
            _applications.Add((_steps.Count - 1, application));
        }

        public void Clear()
        {
            _steps.Clear();
            _applications.Clear();
            _textLength = 0;
        }

        /// <summary>Returns the library's status, and leaves results only on success.</summary>
        public int Apply(ulong world, uint options, List<FlagValue> results)
        {
            var count = _steps.Count;
            fixed (tally_step* steps = Reserve(ref _native, count))
            fixed (tally_value* values = Reserve(ref _results, count))
            fixed (tally_application* applications = Reserve(ref _nativeApplications, _applications.Count))
            fixed (char* text = Reserve(ref _text, _textLength))
            {
                var room = new Span<char>(text, _text.Length);
                for (var i = 0; i < count; i++)
                {
                    var (verb, entity, item, payee, value) = _steps[i];
                    steps[i].verb = verb;
                    steps[i].entity = new tally_ref(entity.Key, Copy(entity.Name, text, ref room), entity.Name);
                    steps[i].item = new tally_ref(item.Key, Copy(item.Name, text, ref room), item.Name);
                    steps[i].payee = new tally_ref(payee.Key, Copy(payee.Name, text, ref room), payee.Name);
                    steps[i].value = new tally_value(value.Kind, value.Bits);
                    steps[i].value.text = new tally_text(Copy(value.Text, text, ref room), value.Text);
                    steps[i].application = null;
                }
                for (var i = 0; i < _applications.Count; i++)
                {
                    var (step, application) = _applications[i];
                    applications[i] = application.ToNative(Copy(application.Source, text, ref room));
                    steps[step].application = applications + i;
                }
                ulong strings = 0;
                var status = tally_world_apply(world, steps, (uint)count, options, values, &strings);
                using var owner = new Lent(strings);
                results.Clear();
                for (var i = 0; status == TALLY_OK && i < count; i++)
                    results.Add(values[i].ToFlag());
                return status;
            }
        }

        private static T[] Reserve<T>(ref T[] array, int length) =>
            array.Length >= length ? array : array = new T[Math.Max(length, array.Length * 2)];

        /// <summary>Copies the text to the end of the free space, and takes that part off it.</summary>
        private static char* Copy(string? source, char* start, ref Span<char> room)
        {
            if (source == null)
                return null;
            var offset = room.Length - source.Length;
            source.AsSpan().CopyTo(room.Slice(offset));
            room = room.Slice(0, offset);
            return start + offset;
        }
    }
}
