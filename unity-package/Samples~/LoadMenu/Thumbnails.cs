#nullable enable
using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tally.Samples
{
    /// <summary>A slot's picture, as a small JPEG.</summary>
    public static class Thumbnails
    {
        private const int Width = 160;
        private const int Height = 90;
        private const int DepthBits = 24;

        /// <summary>What the camera sees, without the menu. Empty if there is no camera.</summary>
        public static byte[] Take(Camera? camera)
        {
            if (camera == null)
                return Array.Empty<byte>();
            var (target, active) = (camera.targetTexture, RenderTexture.active);
            var (canvas, picture) =
                (RenderTexture.GetTemporary(Width, Height, DepthBits), new Texture2D(Width, Height));
            try
            {
                camera.targetTexture = canvas;
                camera.Render();
                RenderTexture.active = canvas;
                picture.ReadPixels(new Rect(0, 0, Width, Height), 0, 0);
                return picture.EncodeToJPG();
            }
            finally
            {
                (camera.targetTexture, RenderTexture.active) = (target, active);
                RenderTexture.ReleaseTemporary(canvas);
                Object.Destroy(picture);
            }
        }

        /// <summary>A texture for the caller to destroy, or null if the bytes are no image.</summary>
        public static Texture2D? Decode(byte[] thumbnail)
        {
            var picture = new Texture2D(Width, Height);
            if (thumbnail.Length > 0 && picture.LoadImage(thumbnail))
                return picture;
            Object.Destroy(picture);
            return null;
        }
    }
}
