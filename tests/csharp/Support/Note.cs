namespace Tally.Tests
{
    /// <summary>A game's section that holds one text, and refuses to restore one given payload.</summary>
    internal sealed class Note : ISaveSection
    {
        private readonly string _refused;

        public Note(string id, string text = "", string refused = "bad") =>
            (PackageId, Text, _refused) = (id, text, refused);

        public string PackageId { get; }

        public string Text { get; set; }

        public string CaptureState() => Text;

        public bool RestoreState(string payloadJson)
        {
            Text = payloadJson == _refused ? Text : payloadJson;
            return payloadJson != _refused;
        }

        public void ResetState() => Text = "";
    }
}
