#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tally
{
    /// <summary>Registers a scene's quantities with the default world, before the scene's other scripts wake.</summary>
    [AddComponentMenu("Tally/Quantity Ledger")]
    [DefaultExecutionOrder(-9500)]
    public sealed class QuantityLedgerComponent : SessionComponent
    {
        [SerializeField, Tooltip("Registered in this order.")]
        private QuantityDefinitionAsset?[] definitions = Array.Empty<QuantityDefinitionAsset>();

        [SerializeField, Tooltip("Also register every definition under this Resources path. Blank for none.")]
        private string resourcesScanPath = "";

        [SerializeField, Tooltip("Claim the ledger's id in the ISaveOwnershipRegistry while this component lives.")]
        private bool autoRegisterSaveAdapter = true;

        /// <summary>The default world's ledger, whose values outlast this component.</summary>
        public IQuantityLedger Ledger => DefaultWorld.Current.Ledger;

        /// <summary>Registers more definitions, such as those of downloaded content. A bad one is logged.</summary>
        public void RegisterAdditional(IReadOnlyList<QuantityDefinitionAsset> additionalDefinitions) =>
            PlaySession.Current.Definitions.Register(
                additionalDefinitions ?? throw new ArgumentNullException(nameof(additionalDefinitions)));

        private void OnDestroy() => Joined?.Services.RemoveLedgerOwner(this);

        private protected override void SetUp(PlaySession session)
        {
            session.Definitions.Register(definitions.Concat(Scan()));
            SessionServices.OrDefault(Ledger);
            if (autoRegisterSaveAdapter)
                session.Services.AddLedgerOwner(this);
        }

        /// <summary>Sorted, since Unity promises no order. To Unity, a blank path would mean every asset.</summary>
        private IEnumerable<QuantityDefinitionAsset> Scan() => string.IsNullOrWhiteSpace(resourcesScanPath)
            ? Enumerable.Empty<QuantityDefinitionAsset>()
            : Resources.LoadAll<QuantityDefinitionAsset>(resourcesScanPath.Trim())
                .OrderBy(asset => asset.Id.Value, StringComparer.Ordinal);
    }
}
