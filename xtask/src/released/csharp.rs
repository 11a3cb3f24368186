//! The release's C# example, Unity samples and tests, which hold every snippet of its manual, on today's package.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::shell::{self, Run};
use crate::{csharp, library, tools};

/// What a game gets from today's package, and the engine that it runs in.
const REPLACED: [&str; 3] = ["unity-package/Runtime", "unity-package/Editor", "tests/unity/StandIn"];

/// It tests classes that were never public, and no longer compiles.
const VIEW_TESTS: &str = "tests/unity/Lifecycle/ViewTests.cs";

/// The tests that fail on purpose. Each change but the last two has an upgrade step in the changelog.
const CHANGED: &[&str] = &[
    // Saves are format 2.
    "SaveTests.AFileWithAnyNameRoundTripsAndKeepsABackup()",
    "ScenarioTests.Plays(tests/scenarios/consumption-ticks.json)",
    "ScenarioTests.Plays(tests/scenarios/saves-damaged.json)",
    // A world allocates once more, when C# begins to remember its names.
    "AllocationTests.AttributesAndEffectiveReadsAllocateNothing()",
    "AllocationTests.FlagsAndTheirPooledEventAllocateNothing()",
    "AllocationTests.TheLedgerAndItsEventsAllocateNothing()",
    // A provider's exception is logged once.
    "AttributeTests.AProviderThatThrowsIsLoggedAndLosesAllThatItGave()",
    "AttributeTests.AnotherThreadsReadLeavesTheComponentsOutAndSaysSo()",
    // RestoreAll logs why it fails.
    "SaveRegistryTests.AGamesSectionThatRefusesPutsTheEarlierOnesBack()",
    // Unity's registry holds every store.
    "LedgerTests.TheSectionCanBeLeftToTheGame()",
    "SessionTests.TheGamesOwnRegistryGetsTheSectionsWheneverItArrives()",
    // Two containers may share an id for two frames.
    "AttributeTests.ASecondLiveContainerWithAnIdIsAnError()",
    // Deactivating an object leaves its gear on.
    "AttributeTests.EachReadSeesTheChainAsItIsNow()",
    "AttributeTests.EachReadSeesTheChainAsItIsNow(hero)",
    // The accurate rule spreads consumption over the ticks that an advance covers.
    "ConsumptionSystemTests.SeveralUpdatesAtOnceCountEachAmountOnce()",
    // The editor has more menus, and its windows are laid out anew.
    "WindowTests.EveryAssetHasACreateMenu()",
    "WindowTests.FlagsAreEditedInPlaceAndShownAsText()",
    "WindowTests.TheFormSetsAValueThatHasNoRow()",
    "WindowTests.TransientContainersAreShownUntilTheyAreDestroyed()",
    // It reads a private field, which is gone.
    "NativeTests.AThreadLetsGoOfAWorldWhenItsCallEndsOrFails()",
];

pub fn test() -> Result<()> {
    let release = super::checkout("csharp")?;
    for folder in REPLACED {
        shell::copy_folder(&shell::root().join(folder), &shell::empty(release.join(folder))?)?;
    }
    fs::remove_file(release.join(VIEW_TESTS))?;
    examples(&release)?;
    // Nearly every scenario ends by comparing a save, whose new version would hide any other difference.
    let player = release.join("tests/csharp/Scenarios/Player.cs");
    let expected = r#"(text.Text.Replace("formatVersion\":1", "formatVersion\":2"), result"#;
    fs::write(&player, fs::read_to_string(&player)?.replace("(text.Text, result", expected))?;
    let mut failed = failures(&release, &build(&release, "tests/csharp", "Tally.Tests")?)?;
    failed.extend(unity(&release)?);

    let expected = CHANGED.iter().map(ToString::to_string).collect();
    let surprises: Vec<_> = failed.symmetric_difference(&expected).collect();
    ensure!(surprises.is_empty(), "these tests fail and are not listed, or are listed and pass: {surprises:#?}");
    Ok(())
}

fn examples(release: &Path) -> Result<()> {
    let run = || -> Result<String> {
        let example = build(release, "examples/csharp", "Tally.Example")?;
        csharp::dotnet()?.arg(example).current_dir(release).read()
    };
    shell::expect_output(&run()?, release.join("examples/csharp/expected-output.txt"))?;

    // The NuGet package's quick start is a console project's, which has `using System` unasked.
    let quick_start = fs::read_to_string(release.join("tests/packages/dotnet/Program.cs"))?;
    fs::write(release.join("examples/csharp/Program.cs"), format!("using System;\n{quick_start}"))?;
    let printed = run()?;
    ensure!(printed.trim() == "gold: 25", "the quick start printed:\n{printed}");
    Ok(())
}

/// Runs the quick start and the player, and returns the lifecycle tests that fail. Those run the samples.
fn unity(release: &Path) -> Result<BTreeSet<String>> {
    shell::copy_folder(&release.join("tests/packages/unity"), &release.join("tests/unity/Lifecycle"))?;
    let project = release.join("tests/unity/Lifecycle/Tally.Unity.Tests.csproj");
    let original = fs::read_to_string(&project)?;
    let program = |main| {
        fs::write(&project, original.replace("Tally.Tests.Runner", main))?;
        build(release, "tests/unity/Lifecycle", "Tally.Unity.Tests")
    };
    let printed = tools::MONO.command()?.arg(program("QuickStart")?).read()?;
    ensure!(printed.trim() == "gold: 25, repaired: True", "the quick start printed:\n{printed}");
    let printed = tools::MONO.command()?.arg(program("Tally.Tests.Player")?).read()?;
    shell::expect_output(&printed, release.join("tests/unity/Player/expected-output.txt"))?;
    failures(release, &program("Tally.Tests.Runner")?)
}

fn build(release: &Path, folder: &str, name: &str) -> Result<PathBuf> {
    let mut dotnet = csharp::dotnet()?;
    dotnet.arg("build").arg(release.join(folder)).args(["--configuration", "Release", "--disable-build-servers"]);
    dotnet.arg("-p:RunAnalyzers=false").run()?;
    let (output, native) = (release.join("target/csharp/bin").join(name).join("release"), library::shared()?);
    shell::copy(&native, &output.join(native.file_name().unwrap_or_default()))?;
    Ok(output.join(format!("{name}.dll")))
}

fn failures(release: &Path, tests: &Path) -> Result<BTreeSet<String>> {
    let printed = String::from_utf8(tools::MONO.command()?.arg(tests).current_dir(release).output()?.stdout)?;
    print!("{printed}");
    ensure!(printed.trim_end().ends_with(" failed"), "{} did not reach its last test", tests.display());
    Ok(printed.lines().filter_map(|line| line.strip_prefix("FAILED ")).map(String::from).collect())
}
