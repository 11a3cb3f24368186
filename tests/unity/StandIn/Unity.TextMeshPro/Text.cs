#nullable enable
using UnityEngine;

namespace TMPro
{
    public abstract class TMP_Text : MonoBehaviour
    {
        public virtual string text { get; set; } = "";
    }

    public class TextMeshProUGUI : TMP_Text
    {
    }
}
