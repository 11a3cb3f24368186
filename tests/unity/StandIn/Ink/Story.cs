#nullable enable
using System;
using System.Collections.Generic;

namespace Ink.Runtime
{
    /// <summary>What the sample uses of ink's story. It runs no script: a test calls the functions.</summary>
    public class Story
    {
        public Story(string jsonString) => currentText = jsonString;

        public Dictionary<string, (Delegate Call, bool IsLookaheadSafe)> Externals { get; } = new();

        public StoryState state { get; private set; } = new();

        public string currentText { get; }

        public bool canContinue => currentChoices.Count == 0;

        public List<Choice> currentChoices { get; } = new();

        public string Continue() => currentText;

        public void ChooseChoiceIndex(int choiceIdx) => currentChoices.RemoveAt(choiceIdx);

        public void ResetState() => state = new();

        public void BindExternalFunction<T1, T2>(
            string funcName, Func<T1, T2, object> func, bool lookaheadSafe = false) =>
            Externals.Add(funcName, (func, lookaheadSafe));

        public void BindExternalFunction<T1, T2, T3>(
            string funcName, Func<T1, T2, T3, object> func, bool lookaheadSafe = false) =>
            Externals.Add(funcName, (func, lookaheadSafe));
    }

    public class StoryState
    {
        private string _json = "{}";

        public string ToJson() => _json;

        public void LoadJson(string json) => _json = json;
    }

    public class Choice
    {
        public string text { get; set; } = "";

        public int index { get; set; }
    }
}
