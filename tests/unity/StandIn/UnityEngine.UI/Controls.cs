#nullable enable
using UnityEngine.Events;

namespace UnityEngine.UI
{
    public class Text : MonoBehaviour
    {
        public virtual string text { get; set; } = "";
    }

    public class Image : MonoBehaviour
    {
        public enum Type
        {
            Simple,
            Filled,
        }

        public Type type { get; set; }

        public float fillAmount { get; set; } = 1;
    }

    public class Slider : MonoBehaviour
    {
        private float _value;

        public UnityEvent<float> onValueChanged { get; } = new();

        public float minValue { get; set; }

        public float maxValue { get; set; } = 1;

        public virtual float value
        {
            get => _value;
            set => onValueChanged.Invoke(_value = value);
        }

        public virtual void SetValueWithoutNotify(float input) => _value = input;
    }

    public class Toggle : MonoBehaviour
    {
        public bool isOn { get; private set; }

        public void SetIsOnWithoutNotify(bool value) => isOn = value;
    }
}
