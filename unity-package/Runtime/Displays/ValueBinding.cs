#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Tally
{
    /// <summary>
    /// Shows one value on its object's label, bar or check box while it is enabled. It follows writes, loads, rollbacks
    /// and resets, and waits for an id that is not registered yet.
    /// </summary>
    [AddComponentMenu("Tally/Value Binding")]
    public sealed class ValueBinding : MonoBehaviour
    {
        [SerializeField]
        private BindingSource source = BindingSource.Quantity;

        [SerializeField, Delayed]
        [Tooltip("Whose value it is. Blank: that of the nearest Attribute Container, here or above. A flag has none.")]
        private string entityId = "player";

        [SerializeField, TallyId(nameof(source))]
        private string id = "";

        [SerializeField, Tooltip("Show an attribute's base, without what gear and effects add to it.")]
        private bool showsBase;

        [SerializeField, Tooltip("Show the time that an effect has left, in place of its stacks.")]
        private bool showsTimeLeft;

        [SerializeField, Tooltip("A label's text. {value} and {full} stand for those numbers.")]
        private string format = "{value}";

        [SerializeField, Delayed, Tooltip("A .NET number format, such as N0 for 1,250.")]
        private string numberFormat = "0.##";

        [SerializeField, Tooltip("The value at which a bar is empty.")]
        private double empty;

        [SerializeField, Tooltip("The value at which a bar is full.")]
        private double full = 100;

        [SerializeField, TallyId(nameof(source))]
        [Tooltip("Another value of the same entity that takes the place of Full, such as maxHealth.")]
        private string fullId = "";

        [SerializeField, Tooltip("Gives the label's text to anything else.")]
        private UnityEvent<string> textChanged = new();

        [SerializeField, Tooltip("Gives how full a bar is, from 0 to 1.")]
        private UnityEvent<float> fractionChanged = new();

        [SerializeField, Tooltip("Gives false for false, zero, an empty string or an unset flag.")]
        private UnityEvent<bool> isOnChanged = new();

        private readonly List<PolledValue> _polled = new();
        private Binding? _binding;

        public UnityEvent<string> TextChanged => textChanged;

        public UnityEvent<float> FractionChanged => fractionChanged;

        public UnityEvent<bool> IsOnChanged => isOnChanged;

        /// <summary>Of kind <see cref="FlagKind.None"/> for an unset flag, or with nothing to show.</summary>
        public FlagValue Value => _binding?.Value ?? default;

        /// <summary>The format may have markup. A value in it is never read as markup.</summary>
        public string Text => format
            .Replace("{full}", Describe(Full), StringComparison.Ordinal)
            .Replace("{value}", Describe(Value), StringComparison.Ordinal);

        /// <summary>From 0 to 1. A value that is no number is 1 if it <see cref="IsOn"/>.</summary>
        public float Fraction
        {
            get
            {
                if (Value.Kind is not (FlagKind.Int or FlagKind.Float))
                    return IsOn ? 1 : 0;
                var span = Full.AsNumber() - empty;
                return span == 0 ? 0 : (float)Math.Clamp((Value.AsNumber() - empty) / span, 0, 1);
            }
        }

        public bool IsOn => Value.AsBool() || Value.AsNumber() != 0 || Value.AsString() != "";

        // A whole number is an int, so that a format for ints, such as D3, takes it.
        private FlagValue Full => _binding is { Full: { Kind: not FlagKind.None } followed } ? followed
            : full == (long)full ? (long)full
            : (FlagValue)full;

        /// <summary>Shows another value, such as that of the shop's next row or of the selected unit.</summary>
        public void Bind(BindingSource source, string entityId, string id)
        {
            (this.source, this.entityId, this.id) = (source, entityId ?? "", id ?? "");
            Refresh();
        }

        /// <summary>Looks again for the control and the container, and shows the value.</summary>
        public void Refresh()
        {
            if (_binding != null)
                OnEnable();
        }

        private void OnEnable()
        {
            OnDisable();
            var control = GetComponents<Component>().FirstOrDefault(each => Controls.DisplayOn(each) != null);
            var binding = _binding = new Binding(this, control);
            // A script that has just made the object may still call Bind, or give it a parent.
            if (MissingSetting() != null)
                return;
            try
            {
                if (!string.IsNullOrWhiteSpace(fullId))
                    binding.Keep(Observe(fullId, binding.HearFull));
                binding.Keep(Observe(id, binding.Hear));
            }
            catch (Exception exception) when (exception is ArgumentException or TallyException)
            {
                Complain(exception.Message);
            }
        }

        private void Start()
        {
            if (MissingSetting() is { } missing)
                Complain(missing);
        }

        // By index, since a listener may bind it anew.
        private void LateUpdate()
        {
            for (var i = 0; i < _polled.Count; i++)
                _polled[i].Poll();
        }

        private void OnTransformParentChanged() => Refresh();

        private void OnDisable()
        {
            _binding?.End();
            _binding = null;
        }

        private bool NeedsContainer() => source != BindingSource.Flag && string.IsNullOrWhiteSpace(entityId);

        private AttributeContainer? Container() => GetComponentInParent<AttributeContainer>(true);

        private string? MissingSetting() => string.IsNullOrWhiteSpace(id) ? "it has no Id"
            : NeedsContainer() && Container() == null ? "it has no Entity Id, and no Attribute Container is above it"
            : null;

        private void Complain(string cause) =>
            UnityConsole.Error($"The value binding of '{name}' shows nothing: {cause}", this);

        private IDisposable Observe(string item, Action<FlagValue> hear)
        {
            return NeedsContainer() ? Container()!.Follow(In) : In(DefaultWorld.Current, entityId);

            IDisposable In(World world, string entity) => source switch
            {
                BindingSource.Flag => world.Flags.Observe(item, hear),
                BindingSource.Attribute when showsBase =>
                    world.Attributes.ObserveBase(entity, item, value => hear(value)),
                BindingSource.Attribute => Poll(PolledValue.OfAttribute(world.Attributes, entity, item, hear)),
                BindingSource.Effect => Poll(PolledValue.OfEffect(world, entity, item, showsTimeLeft, hear)),
                _ => world.Ledger.Observe(entity, item, value => hear(value)),
            };
        }

        private PolledValue Poll(PolledValue observer)
        {
            _polled.RemoveAll(each => each.HasEnded);
            _polled.Add(observer);
            return observer;
        }

        private string Describe(FlagValue value) => value.Kind switch
        {
            FlagKind.Bool => value.AsBool() ? "true" : "false",
            FlagKind.Int => value.AsLong().ToString(numberFormat, CultureInfo.CurrentCulture),
            FlagKind.Float => value.AsDouble().ToString(numberFormat, CultureInfo.CurrentCulture),
            _ => Markup.WithoutTagsOrEscapes(value.AsString()),
        };

        /// <summary>Lasts from OnEnable to OnDisable, which a listener may cause before Observe returns.</summary>
        private sealed class Binding
        {
            private readonly ValueBinding _owner;
            private readonly Component? _control;
            private readonly Action<ValueBinding>? _display;
            private Action? _end;

            public Binding(ValueBinding owner, Component? control) =>
                (_owner, _control, _display) = (owner, control, control == null ? null : Controls.DisplayOn(control));

            /// <summary>Null until it is heard.</summary>
            public FlagValue? Value { get; private set; }

            public FlagValue Full { get; private set; }

            private bool IsCurrent => _owner._binding == this;

            public void Keep(IDisposable subscription)
            {
                _end += subscription.Dispose;
                if (!IsCurrent)
                    End();
            }

            public void End() => _end?.Invoke();

            public void Hear(FlagValue value)
            {
                Value = value;
                Show();
            }

            public void HearFull(FlagValue value)
            {
                Full = value;
                if (Value.HasValue)
                    Show();
            }

            private void Show()
            {
                if (IsCurrent && _control != null)
                    _display!(_owner);
                if (IsCurrent)
                    _owner.textChanged.Invoke(_owner.Text);
                if (IsCurrent)
                    _owner.fractionChanged.Invoke(_owner.Fraction);
                if (IsCurrent)
                    _owner.isOnChanged.Invoke(_owner.IsOn);
            }
        }
    }
}
