#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace Tally.Samples
{
    /// <summary>
    /// Add it to an empty object and press Play. It saves in the background, and autosaves each minute.
    /// </summary>
    public sealed class LoadMenu : MonoBehaviour
    {
        private const float SecondsBetweenAutosaves = 60;

        private List<(SlotInfo Slot, Texture2D? Picture)> _rows = new();
        private SaveSlots _slots = null!;
        private string _message = "";
        private float _sinceAutosave;
        private bool _isBusy;
        private Func<Task>? _chosen;

        private static World World => DefaultWorld.Current;

        private void OnEnable()
        {
            _slots = new SaveSlots(Application.persistentDataPath + "/saves");
            (_chosen, _isBusy) = (() => Task.CompletedTask, false);
        }

        private void OnDisable() => Show(Array.Empty<SlotInfo>());

        // Not in OnGUI, whose passes must all see the same controls.
        private void Update()
        {
            _sinceAutosave += Time.deltaTime;
            if (_isBusy)
                return;
            if (_chosen == null && _sinceAutosave >= SecondsBetweenAutosaves)
                (_chosen, _sinceAutosave) = (() => _slots.AutosaveAsync(World, Header("Autosave")), 0);
            if (_chosen != null)
                Run(_chosen);
            _chosen = null;
        }

        private void OnGUI()
        {
            // Titles come from files, and must not be read as markup.
            var plain = new GUIStyle(GUI.skin.label) { richText = false };
            GUILayout.Label(_isBusy ? "Working..." : _message, plain);
            if (GUILayout.Button("New save"))
                _chosen = () => Save($"{Guid.NewGuid()}");
            foreach (var (slot, picture) in _rows)
            {
                if (picture != null)
                    GUILayout.Label(picture);
                GUILayout.Label($"{slot.Header.Title}, {slot.Header.SavedAt?.ToLocalTime():g} {slot.Problem}", plain);
                DrawButtons(slot);
            }
        }

        private void DrawButtons(SlotInfo slot)
        {
            if (slot.Condition == SlotCondition.Sound && GUILayout.Button("Load"))
                _chosen = () => _slots.LoadAsync(World, slot.Name);
            if (slot.Condition == SlotCondition.Damaged && slot.BackupLoads && GUILayout.Button("Load the backup"))
                _chosen = () => _slots.LoadAsync(World, slot.Name, LoadMode.Backup);
            if (GUILayout.Button("Overwrite"))
                _chosen = () => Save(slot.Name);
            if (GUILayout.Button("Delete"))
                _chosen = () => Task.FromResult(_slots.Delete(slot.Name));
        }

        private Task Save(string slot) => _slots.SaveAsync(World, slot, Header("Saved game"));

        private static SlotHeader Header(string title) => new(title) { Thumbnail = Thumbnails.Take(Camera.main) };

        private async void Run(Func<Task> work)
        {
            (_isBusy, _message) = (true, "");
            try
            {
                await work();
                if (this != null && enabled)
                    Show(_slots.List());
            }
            catch (Exception exception) when (exception is TallyException or IOException or OperationCanceledException)
            {
                _message = exception.Message;
                // A list reads only headers, so it may have missed the damage that a load has now found.
                if (this != null && enabled && exception is TallyException { Error: TallyError.DamagedSave })
                    Show(_rows.Select(row => _slots.Inspect(row.Slot.Name)).OfType<SlotInfo>().ToList());
            }
            finally
            {
                _isBusy = false;
            }
        }

        private void Show(IEnumerable<SlotInfo> slots)
        {
            foreach (var (_, picture) in _rows.Where(row => row.Picture != null))
                Destroy(picture!);
            _rows = slots.Select(slot => (slot, Thumbnails.Decode(slot.Header.Thumbnail))).ToList();
        }
    }
}
