#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Tally.Editing
{
    /// <summary>The latest look at one store, which stays as it is while a window draws it.</summary>
    internal sealed class LiveView : IDisposable
    {
        private const int MostRecent = 50;

        private readonly WorldInspector _inspector;
        private readonly StoreKind _store;
        private (string Search, bool Effective)? _asked;
        private bool _wasEdited;
        private long _nextLook;

        public LiveView(World world, StoreKind store) => (_inspector, _store) = (new WorldInspector(world), store);

        public World World => _inspector.World;

        public IReadOnlyList<ViewRow> Rows { get; private set; } = Array.Empty<ViewRow>();

        public string Summary { get; private set; } = "";

        /// <summary>A line for each change, newest first.</summary>
        public string Recent { get; private set; } = "";

        /// <summary>The latest explanation, or why the latest edit was refused.</summary>
        public string Message { get; private set; } = "";

        /// <summary>
        /// Looks again, unless it is paused or that would take more than a tenth of the editor's time. A new search
        /// or an edit always shows.
        /// </summary>
        public void Poll(string search, bool effective, bool isPaused, bool isTyping)
        {
            var (start, isNewQuestion) = (Stopwatch.GetTimestamp(), _asked != (search, effective));
            if (!isNewQuestion && !_wasEdited && (isPaused || start < _nextLook))
                return;
            var view = _inspector.Look(_store, search, effective: effective);
            Rows = isTyping && !isNewQuestion ? InPlace(view.Rows) : view.Rows;
            Summary = view.Total > view.Rows.Count
                ? $"The first {view.Rows.Count} of {view.Total}. Search to see others."
                : $"{view.Total} found";
            Recent = string.Join("\n", view.Recent.Take(MostRecent).Select(Line));
            (_asked, _wasEdited) = ((search, effective), false);
            _nextLook = start + ((Stopwatch.GetTimestamp() - start) * 10);
        }

        public void Edit(string entity, string id, string text) =>
            Change(() => _inspector.Edit(_store, entity, id, text));

        public void Reset(ViewRow row) => Change(() => _inspector.Reset(_store, row.EntityId, row.Id));

        public void ClearRecent() => Change(_inspector.ClearRecent);

        public void Explain(ViewRow row)
        {
            var lines = "";
            Message = Refusal.Of(() => lines = _inspector.Explain(_store, row.EntityId, row.Id)) ?? lines;
        }

        public void Dispose() => _inspector.Dispose();

        private static string Line(RecentChange change)
        {
            var step = change.Id == ""
                ? "every value was replaced"
                : $"{change.Label}: {change.OldText} → {change.NewText}";
            var cause = change.Cause == "" ? "" : $" ({change.Cause})";
            return step + cause + (change.Count > 1 ? $" ×{change.Count}" : "");
        }

        /// <summary>While someone types, no row may move, or the text would land in another one.</summary>
        private List<ViewRow> InPlace(IReadOnlyList<ViewRow> latest)
        {
            var byName = latest.ToDictionary(row => (row.EntityId, row.Id));
            return Rows.Select(row => byName.GetValueOrDefault((row.EntityId, row.Id), row)).ToList();
        }

        private void Change(Action change) => (Message, _wasEdited) = (Refusal.Of(change) ?? "", true);
    }
}
