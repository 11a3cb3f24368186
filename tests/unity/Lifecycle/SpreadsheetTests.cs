using System.IO;
using System.Text;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

namespace Tally.Tests
{
    internal sealed class SpreadsheetTests : InProject
    {
        [Test]
        public void ASheetsNameGivesItsStoreEvenIfAnotherHasTheSameText()
        {
            const string Text = "id;default;weight\r\nwood;2;0,5\r\n";
            Configure(Sheet("Quantities", Text));
            PlayAgain();
            Configure(Sheet("Quantities", Text), Sheet("Game v1.2 - Attributes", Text));
            Assert.AreEqual((2L, 2f), (World.Ledger.Get("hero", "wood"), World.Attributes.GetBase("hero", "wood")));
            Assert.AreEqual(0.5, World.Ledger.GetField("wood", "weight").AsNumber());
        }

        [Test]
        public void AMistakeIsShownInTheConfigAndLoggedInPlay()
        {
            var config = Configure(Sheet("quantities", "id,max\ngold,<b>lots"));
            Logged("'quantities'", "row 2");
            Contains(Inspect(config), "Error: quantities: ", "row 2", "<\u200Bb>lots");
            Contains(Inspect(Asset<GameplayKitConfig>(new { })), "Warning: ", "Resources");
        }

        [TestCase("utf-8")]
        [TestCase("utf-16")]
        public void ATsvFileBecomesATextAsset(string encoding)
        {
            var path = $"Assets/Flags {encoding}.TSV";
            File.WriteAllText(path, "key\tdefault\ntown\tKöln, am Rhein\n", Encoding.GetEncoding(encoding));
            Import(path, new DefaultAsset());
            Configure((TextAsset)Engine.Assets[path]);
            Assert.AreEqual("Köln, am Rhein", World.Flags.GetString("town"));
        }

        [Test]
        public void ATsvFileInAnotherEncodingIsNotMisread()
        {
            File.WriteAllBytes("Assets/old.tsv", new byte[] { (byte)'K', 0xF6, (byte)'l', (byte)'n' });
            Import("Assets/old.tsv", new DefaultAsset());
            Logged("old.tsv", "UTF-8");
            Assert.IsInstanceOf<DefaultAsset>(Engine.Assets["Assets/old.tsv"]);
        }

        [Test]
        public void ATsvFileThatIsSomeoneElsesIsLeftAlone()
        {
            Import("Assets/taken.tsv", Quantity("imported"));
            Import("Assets/StreamingAssets/raw.tsv", new DefaultAsset());
            Import("Packages/other/list.tsv", new DefaultAsset());
            foreach (var path in Engine.Assets.Keys)
                Assert.IsNull(AssetDatabase.GetImporterOverride(path), path);
        }
    }
}
