#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tally
{
    /// <summary>A quantity authored in the inspector.</summary>
    [CreateAssetMenu(menuName = "Tally/Quantities/Quantity Definition", fileName = "Quantity")]
    public sealed class QuantityDefinitionAsset : DefinitionAsset, IQuantityDefinition
    {
        [SerializeField, Delayed]
        [Tooltip("What code and saves call it, such as rep.faction.guild. Case does not matter.")]
        private string id = "";

        [SerializeField]
        private string displayName = "";

        [SerializeField, TextArea]
        private string description = "";

        [SerializeField, Tooltip("A group for displays to filter by, such as reputation.")]
        private string category = "";

        [SerializeField, Tooltip("What an entity reads until its value is first written.")]
        private long initialValue;

        [SerializeField, Tooltip("Keep values between Min and Max.")]
        private bool clamp;

        [SerializeField]
        private long min;

        [SerializeField]
        private long max = 100;

        [SerializeField]
        private string iconGlyph = "";

        [SerializeField, Tooltip("After changing the id, list the old one here, and earlier saves keep their values.")]
        private string[] formerIds = Array.Empty<string>();

        [SerializeField, Tooltip(AuthoredField.Tooltip)]
        private AuthoredField[] fields = Array.Empty<AuthoredField>();

        public QuantityId Id => id;

        public string DisplayName => displayName;

        public string Description => description;

        public string Category => category;

        public long InitialValue => initialValue;

        public long Min => min;

        public long Max => max;

        public bool Clamp => clamp;

        public string IconGlyph => iconGlyph;

        public IReadOnlyList<string> FormerIds => formerIds;

        public IEnumerable<KeyValuePair<string, FlagValue>> Fields =>
            AuthoredField.Copy(fields, DefinedStore.NewFields());

        internal override (StoreKind Store, object Id) Defines => (StoreKind.Ledger, Id);

        internal override void RegisterWith(World world) => world.Ledger.Register(this);

        internal override void RegisterLabels(World world) =>
            world.Ledger.Register(new QuantityDefinition(id) { DisplayName = displayName, Description = description });

        internal override object? DefinitionIn(World world)
        {
            if (!world.Ledger.IsRegistered(Id))
                return null;
            var it = world.Ledger.GetDefinition(Id);
            var labels = (it.DisplayName, it.Description, it.Category, it.IconGlyph, AuthoredField.Summary(it.Fields));
            return (it.InitialValue, it.Min, it.Max, labels, string.Join("\n", it.FormerIds));
        }
    }
}
