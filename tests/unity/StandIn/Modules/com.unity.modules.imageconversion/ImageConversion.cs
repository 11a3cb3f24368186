#nullable enable
using System.Text;

namespace UnityEngine
{
    public static class ImageConversion
    {
        public static byte[] EncodeToJPG(this Texture2D tex) => Encoding.UTF8.GetBytes(tex.Content);

        public static bool LoadImage(this Texture2D tex, byte[] data) =>
            (tex.Content = Encoding.UTF8.GetString(data)) != "";
    }
}
