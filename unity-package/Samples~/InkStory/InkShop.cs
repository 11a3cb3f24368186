#nullable enable
using System;
using Ink.Runtime;
using UnityEngine;

namespace Tally.Samples
{
    /// <summary>Install ink for Unity, add this to an empty object, give it Shop.json, and press Play.</summary>
    public sealed class InkShop : MonoBehaviour
    {
        [SerializeField, Tooltip("The JSON that ink compiles from Shop.ink.")]
        private TextAsset compiledStory = null!;

        private Story _story = null!;
        private IDisposable? _binding;

        private void OnEnable()
        {
            var world = DefaultWorld.Current;
            world.Ledger.Register(new QuantityDefinition("gold", initialValue: 40));
            world.Ledger.Register(new QuantityDefinition("potion", max: 2));
            _story = new Story(compiledStory.text);
            _binding = InkBinding.Bind(_story, world, "ink.shop");
        }

        private void OnDisable() => _binding?.Dispose();

        // All of it is drawn from the story, so a load needs no more code.
        private void OnGUI()
        {
            GUILayout.Label(_story.currentText);
            if (_story.canContinue)
            {
                if (GUILayout.Button("Continue"))
                    _story.Continue();
                return;
            }
            foreach (var choice in _story.currentChoices)
            {
                if (!GUILayout.Button(choice.text))
                    continue;
                _story.ChooseChoiceIndex(choice.index);
                _story.Continue();
                return;
            }
        }
    }
}
