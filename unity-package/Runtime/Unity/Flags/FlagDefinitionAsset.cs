#nullable enable
using System;
using UnityEngine;

namespace Tally
{
    /// <summary>A declared flag authored in the inspector.</summary>
    [CreateAssetMenu(menuName = "Tally/Flags/Flag Definition", fileName = "Flag")]
    public sealed class FlagDefinitionAsset : DefinitionAsset
    {
        [SerializeField, Delayed, Tooltip("What code and saves call it, such as quest.mill.repaired. Case matters.")]
        private string key = "";

        [SerializeField, TextArea]
        private string description = "";

        [SerializeField, Tooltip("The kind that the flag keeps, and what it reads while it is unset.")]
        private AuthoredValue defaultValue = new();

        [SerializeField, Tooltip("After changing the key, list the old one here, and earlier saves keep its value.")]
        private string[] formerKeys = Array.Empty<string>();

        [SerializeField, Tooltip(AuthoredField.Tooltip)]
        private AuthoredField[] fields = Array.Empty<AuthoredField>();

        public string Key => key;

        internal override (StoreKind Store, object Id) Defines => (StoreKind.Flags, key);

        public FlagDefinition ToDefinition()
        {
            var definition =
                new FlagDefinition(key, defaultValue.ToValue()) { Description = description, FormerKeys = formerKeys };
            AuthoredField.Copy(fields, definition.Fields);
            return definition;
        }

        internal override void RegisterWith(World world) => world.Flags.Declare(ToDefinition());

        internal override void RegisterLabels(World world) =>
            world.Flags.Declare(new FlagDefinition(key, false) { Description = description });

        internal override object? DefinitionIn(World world)
        {
            if (!world.Flags.IsDeclared(key))
                return null;
            var it = world.Flags.GetDefinition(key);
            var labels = (it.Description, AuthoredField.Summary(it.Fields));
            return (it.DefaultValue, labels, string.Join("\n", it.FormerKeys));
        }
    }
}
