#nullable enable
using System.Linq;
using StandIn;

// A picture is the name of the camera that took it.
namespace UnityEngine
{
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
}
