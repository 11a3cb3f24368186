#nullable enable
using System;
using UnityEngine;
#if TALLY_TEXT_MESH_PRO
using TMPro;
#endif
#if TALLY_UGUI
using UnityEngine.UI;
#endif

namespace Tally
{
    /// <summary>
    /// How a value is shown on the controls of whichever UI packages the project has. None is notified, or a slider
    /// that writes back would store its own rounding.
    /// </summary>
    internal static class Controls
    {
        /// <summary>Null if the component is no label, bar or check box.</summary>
        public static Action<ValueBinding>? DisplayOn(Component component) => component switch
        {
#if TALLY_TEXT_MESH_PRO
            TMP_Text label => shown => label.text = shown.Text,
#endif
#if TALLY_UGUI
            Text label => shown => label.text = shown.Text,
            Slider bar => shown => bar.SetValueWithoutNotify(Mathf.Lerp(bar.minValue, bar.maxValue, shown.Fraction)),
            Image { type: Image.Type.Filled } bar => shown => bar.fillAmount = shown.Fraction,
            Toggle box => shown => box.SetIsOnWithoutNotify(shown.IsOn),
#endif
            _ => null,
        };
    }
}
