#nullable enable

namespace UnityEngine
{
    public struct Vector2
    {
        public float x;
        public float y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public Rect(Rect source) => this = source;

        public float x { get; set; }

        public float y { get; set; }

        public float width { get; set; }

        public float height { get; set; }

        public float xMin
        {
            get => x;
            set => (x, width) = (value, xMax - value);
        }

        public float xMax
        {
            get => x + width;
            set => width = value - x;
        }
    }

    public struct Mathf
    {
        public static float Lerp(float a, float b, float t) => a + ((b - a) * t);
    }
}
