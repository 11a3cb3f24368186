#nullable enable
using System.Linq;
using System.Text;
using StandIn;

// A picture is the name of the camera that took it.
namespace UnityEngine
{
    public struct Rect
    {
        public Rect(float x, float y, float width, float height)
        {
        }
    }

    public class Texture : Object
    {
        internal string Content = "";
    }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height) => Engine.RequireMainThread();

        public void ReadPixels(Rect source, int destX, int destY) => Content = RenderTexture.active?.Content ?? "";
    }

    public class RenderTexture : Texture
    {
        public static RenderTexture? active { get; set; }

        public static RenderTexture GetTemporary(int width, int height, int depthBuffer) => new();

        public static void ReleaseTemporary(RenderTexture temp) => temp.Content = "";
    }

    public sealed class Camera : Behaviour
    {
        public static Camera? main =>
            Engine.Objects.SelectMany(each => each.Components).OfType<Camera>().FirstOrDefault();

        public RenderTexture? targetTexture { get; set; }

        public void Render() => (targetTexture ?? new()).Content = name;
    }

    public static class ImageConversion
    {
        public static byte[] EncodeToJPG(this Texture2D tex) => Encoding.UTF8.GetBytes(tex.Content);

        public static bool LoadImage(this Texture2D tex, byte[] data) =>
            (tex.Content = Encoding.UTF8.GetString(data)) != "";
    }
}
