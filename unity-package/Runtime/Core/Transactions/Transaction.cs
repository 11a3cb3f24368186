#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Tally.Native.NativeMethods;

namespace Tally
{
    /// <summary>
    /// A list of steps that <see cref="World.Apply"/> applies whole or not at all, each seeing the earlier ones.
    /// Applying or refilling it again allocates nothing. Use it from one thread at a time.
    /// </summary>
    public sealed class Transaction
    {
        private readonly StepList _steps = new();
        private readonly List<FlagValue> _results = new();

        // As UTF-8, since a shop asks in each frame and seldom wants the text.
        private byte[] _reason = Array.Empty<byte>();
        private int _reasonLength;

        public int Count => _steps.Count;

        /// <summary>The position, from 0, of the step that declined in the latest attempt.</summary>
        public int? DeclinedStep { get; private set; }

        /// <summary>Why that step declined, as <see cref="World.Apply"/> would say it. Null if none did.</summary>
        public string? DeclineReason =>
            DeclinedStep == null ? null : Encoding.UTF8.GetString(_reason, 0, _reasonLength);

        public Transaction Get(NameOrKey entity, NameOrKey id) => With(TALLY_STEP_GET, entity, id);

        public Transaction Set(NameOrKey entity, NameOrKey id, long value) => With(TALLY_STEP_SET, entity, id, value);

        public Transaction Add(NameOrKey entity, NameOrKey id, long delta) => With(TALLY_STEP_ADD, entity, id, delta);

        /// <summary>Declines unless the whole amount can be paid.</summary>
        public Transaction Spend(NameOrKey entity, NameOrKey id, long amount) =>
            With(TALLY_STEP_SPEND, entity, id, amount);

        /// <summary>Declines unless the whole amount can be added, where <see cref="Add"/> would clamp.</summary>
        public Transaction Grant(NameOrKey entity, NameOrKey id, long amount) =>
            With(TALLY_STEP_GRANT, entity, id, amount);

        public Transaction RequireAtLeast(NameOrKey entity, NameOrKey id, long amount) =>
            With(TALLY_STEP_REQUIRE_AT_LEAST, entity, id, amount);

        public Transaction RequireAtMost(NameOrKey entity, NameOrKey id, long amount) =>
            With(TALLY_STEP_REQUIRE_AT_MOST, entity, id, amount);

        /// <summary>Declines unless the whole amount can move. Its result is the payer's balance.</summary>
        public Transaction Transfer(NameOrKey from, NameOrKey to, NameOrKey id, long amount) =>
            With(TALLY_STEP_TRANSFER, from, id, amount, to);

        public Transaction Reset(NameOrKey entity, NameOrKey id) => With(TALLY_STEP_RESET, entity, id);

        public Transaction GetFlag(NameOrKey flag) => With(TALLY_STEP_GET_FLAG, default, flag);

        public Transaction SetFlag(NameOrKey flag, FlagValue value) => With(TALLY_STEP_SET_FLAG, default, flag, value);

        public Transaction UnsetFlag(NameOrKey flag) => SetFlag(flag, default);

        /// <summary>
        /// Declines unless the flag has this kind and value; <c>default</c> requires it to be unset. An unset flag also
        /// passes for false, zero and the empty string.
        /// </summary>
        public Transaction RequireFlag(NameOrKey flag, FlagValue value) =>
            With(TALLY_STEP_REQUIRE_FLAG, default, flag, value);

        public Transaction GetBase(NameOrKey entity, NameOrKey id) => With(TALLY_STEP_GET_BASE, entity, id);

        public Transaction SetBase(NameOrKey entity, NameOrKey id, float value) =>
            With(TALLY_STEP_SET_BASE, entity, id, value);

        public Transaction AddBase(NameOrKey entity, NameOrKey id, float delta) =>
            With(TALLY_STEP_ADD_BASE_SINGLE, entity, id, delta);

        public Transaction ResetBase(NameOrKey entity, NameOrKey id) => With(TALLY_STEP_RESET_BASE, entity, id);

        /// <summary>Like <see cref="EffectStore.Apply"/>. The result of each effect step is the stacks.</summary>
        public Transaction ApplyEffect(
            NameOrKey entity, NameOrKey id, string? source = null, double scale = 1, double? duration = null)
        {
            With(TALLY_STEP_APPLY_EFFECT, entity, id);
            _steps.GiveLast(new EffectApplication(source, scale, duration));
            return this;
        }

        public Transaction RemoveEffect(NameOrKey entity, NameOrKey id) => With(TALLY_STEP_REMOVE_EFFECT, entity, id);

        /// <summary>Declines unless the entity has at least that many stacks; 0 requires it to have none.</summary>
        public Transaction RequireEffect(NameOrKey entity, NameOrKey id, int stacks = 1) =>
            With(TALLY_STEP_REQUIRE_EFFECT, entity, id, stacks);

        public Transaction Clear()
        {
            _steps.Clear();
            _results.Clear();
            DeclinedStep = null;
            return this;
        }

        /// <summary>The value that a step left in its slot: an int for the ledger, a float for a base.</summary>
        public FlagValue Result(int step) =>
            _results.Count > 0 ? _results[step] : throw new InvalidOperationException("The transaction has not applied.");

        internal int Run(ulong world, uint options)
        {
            var status = _steps.Apply(world, options, _results);
            DeclinedStep = null;
            if (status == TALLY_ERROR_DECLINED)
                KeepRefusal(Native.Errors.Last);
            return status;
        }

        private unsafe void KeepRefusal(Native.tally_error error)
        {
            (DeclinedStep, _reasonLength) = (error.step, (int)error.message.length);
            if (_reason.Length < _reasonLength)
                _reason = new byte[_reasonLength * 2];
            Marshal.Copy((IntPtr)error.message.data, _reason, 0, _reasonLength);
        }

        private Transaction With(
            uint verb, NameOrKey entity, NameOrKey item, FlagValue value = default, NameOrKey payee = default)
        {
            _steps.Add(verb, entity, item, payee, value);
            return this;
        }
    }
}
