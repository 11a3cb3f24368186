#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>Draws a <see cref="LiveView"/> of the running game.</summary>
    public abstract class StoreWindow : EditorWindow
    {
        // A script reload would turn null into an empty style.
        [NonSerialized]
        private GUIStyle? _plain;

        private LiveView? _view;
        private Vector2 _rowsScroll;
        private Vector2 _recentScroll;
        private bool _isPaused;
        private bool _transient;
        private bool _effective;
        private string _search = "";
        private string _entity = "";
        private string _id = "";
        private string _value = "";

        // Names and values come from the game and its saves, and must not be read as markup.
        private GUIStyle Plain => _plain ??= new GUIStyle(EditorStyles.wordWrappedLabel) { richText = false };

        private protected abstract StoreKind Store { get; }

        // Rows come and go only here, since one layout pass and its repaint must see the same controls.
        protected void OnInspectorUpdate()
        {
            var world = PlaySession.Running is { World: { IsDisposed: false } } session ? WorldOf(session) : null;
            if (_view?.World != world)
            {
                _view?.Dispose();
                _view = world == null ? null : new LiveView(world, Store);
                Repaint();
            }
            if (_view == null)
                return;
            var isTyping = focusedWindow == this && EditorGUIUtility.editingTextField;
            _view.Poll(_search, _effective, _isPaused, isTyping);
            Repaint();
        }

        protected void OnDisable()
        {
            _view?.Dispose();
            _view = null;
        }

        protected void OnGUI()
        {
            if (_view == null || _view.World.IsDisposed)
            {
                EditorGUILayout.HelpBox("Enter play mode to see the game's values.", MessageType.Info);
                return;
            }
            if (Store is StoreKind.Attributes or StoreKind.Effects)
                _transient = EditorGUILayout.ToggleLeft("Containers with a blank id", _transient);
            if (Store == StoreKind.Attributes)
                _effective = EditorGUILayout.ToggleLeft("Effective values, which runs providers", _effective);
            _isPaused = EditorGUILayout.ToggleLeft("Pause this view", _isPaused);
            _search = EditorGUILayout.TextField(_search, EditorStyles.toolbarSearchField);
            GUILayout.Label(_view.Summary, Plain);
            _rowsScroll = EditorGUILayout.BeginScrollView(_rowsScroll);
            foreach (var row in _view.Rows)
                DrawRow(_view, row);
            EditorGUILayout.EndScrollView();
            GUILayout.Label(_view.Message, Plain);
            DrawForm(_view);
            EditorGUILayout.BeginHorizontal();
            GUILayout.Label("Recent changes", EditorStyles.boldLabel);
            if (GUILayout.Button("Clear", GUILayout.Width(50)))
                _view.ClearRecent();
            EditorGUILayout.EndHorizontal();
            _recentScroll = EditorGUILayout.BeginScrollView(_recentScroll, GUILayout.Height(100));
            GUILayout.Label(_view.Recent, Plain);
            EditorGUILayout.EndScrollView();
        }

        private World WorldOf(PlaySession session) =>
            _transient ? session.TransientEffects.Mirror().World : session.World;

        private void DrawRow(LiveView view, ViewRow row)
        {
            EditorGUILayout.BeginHorizontal();
            // Grey, for a value that only reads its default.
            using (new EditorGUI.DisabledScope(!row.IsStored))
                GUILayout.Label(row.Label, Plain, GUILayout.Width(260));
            using (new EditorGUI.DisabledScope(!row.IsEditable))
            {
                var text = row.Kind != FlagKind.Bool ? EditorGUILayout.DelayedTextField(row.Text)
                    : EditorGUILayout.Toggle(row.Text == "true") ? "true" : "false";
                if (text != row.Text)
                    view.Edit(row.EntityId, row.Id, text);
            }
            GUILayout.Label(row.Detail, Plain, GUILayout.Width(110));
            if (GUILayout.Button("Explain", GUILayout.Width(60)))
                view.Explain(row);
            if (GUILayout.Button("Reset", GUILayout.Width(50)))
                view.Reset(row);
            EditorGUILayout.EndHorizontal();
        }

        private void DrawForm(LiveView view)
        {
            if (Store is StoreKind.Ledger or StoreKind.Attributes or StoreKind.Effects)
                _entity = EditorGUILayout.TextField("Entity", _entity);
            _id = EditorGUILayout.TextField("Id", _id);
            _value = EditorGUILayout.TextField("Value", _value);
            if (GUILayout.Button("Set"))
                view.Edit(_entity, _id, _value);
        }
    }
}
