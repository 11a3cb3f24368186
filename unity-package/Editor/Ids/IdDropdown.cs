#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.IMGUI.Controls;
using UnityEngine;

namespace Tally.Editing
{
    /// <summary>A list of ids with a search box. It writes the chosen one to a property.</summary>
    internal sealed class IdDropdown : AdvancedDropdown
    {
        // The choice comes after the inspector has drawn, when its property may be gone.
        private readonly Object[] _targets;
        private readonly string _path;
        private readonly List<IdChoice> _choices;

        public IdDropdown(SerializedProperty property, IEnumerable<IdChoice> choices) : base(new())
        {
            (_targets, _path) = (property.serializedObject.targetObjects, property.propertyPath);
            _choices = choices.ToList();
            minimumSize = new Vector2(240, 280);
        }

        protected override AdvancedDropdownItem BuildRoot()
        {
            var root = new AdvancedDropdownItem("Ids");
            foreach (var choice in _choices)
                root.AddChild(new Item(choice));
            if (_choices.Count == 0)
                root.AddChild(new AdvancedDropdownItem("The project defines none") { enabled = false });
            return root;
        }

        protected override void ItemSelected(AdvancedDropdownItem item)
        {
            if (item is not Item chosen || _targets.Any(target => target == null))
                return;
            using var edited = new SerializedObject(_targets);
            if (edited.FindProperty(_path) is { } property)
                property.stringValue = chosen.Choice.Id;
            edited.ApplyModifiedProperties();
        }

        private sealed class Item : AdvancedDropdownItem
        {
            public Item(IdChoice choice) : base(Markup.WithoutTags(
                choice.DisplayName == "" || choice.DisplayName == choice.Id
                    ? choice.Id
                    : $"{choice.Id} ({choice.DisplayName})")) => Choice = choice;

            public IdChoice Choice { get; }
        }
    }
}
