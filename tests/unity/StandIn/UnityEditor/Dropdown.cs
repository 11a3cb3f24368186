#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityEditor.IMGUI.Controls
{
    public class AdvancedDropdownState
    {
    }

    public class AdvancedDropdownItem
    {
        internal readonly List<AdvancedDropdownItem> Children = new();

        public AdvancedDropdownItem(string name) => this.name = name;

        public string name { get; set; }

        public bool enabled { get; set; } = true;

        public void AddChild(AdvancedDropdownItem child) => Children.Add(child);
    }

    public abstract class AdvancedDropdown
    {
        private AdvancedDropdownItem? _root;

        protected AdvancedDropdown(AdvancedDropdownState state)
        {
        }

        /// <summary>The stand-in's own: the latest to be shown, for Screen to draw.</summary>
        public static AdvancedDropdown? Shown { get; private set; }

        protected Vector2 minimumSize { get; set; }

        public void Show(Rect rect) => (Shown, _root) = (this, BuildRoot());

        internal void OnGUI()
        {
            foreach (var item in _root!.Children.Where(item => GUILayout.Button(item.name) && item.enabled))
                ItemSelected(item);
        }

        protected abstract AdvancedDropdownItem BuildRoot();

        protected abstract void ItemSelected(AdvancedDropdownItem item);
    }
}
