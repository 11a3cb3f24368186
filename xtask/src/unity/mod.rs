//! The Unity package: its layout, its .meta files and its suite, in which a stand-in takes the engine's place.

mod compile;
mod layout;
mod meta;
mod plugin;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::library::{self, Platform};
use crate::shell::{self, Run};
use crate::{csharp, tools};
use compile::Build;
pub use layout::package;

const LIFECYCLE_TESTS: &str = "tests/unity/Lifecycle/Tally.Unity.Tests.csproj";

/// The build that also runs, as tests/unity/Player.
const DESKTOP: &str = "UNITY_STANDALONE;ENABLE_MONO";

const OTHER_BUILDS: &[(&str, &str)] = &[
    ("editor", "UNITY_EDITOR;UNITY_STANDALONE;ENABLE_MONO;ENABLE_UNITY_COLLECTIONS_CHECKS"),
    ("android", "UNITY_ANDROID;ENABLE_IL2CPP"),
    ("ios", "UNITY_IOS;ENABLE_IL2CPP"),
    ("web", "UNITY_WEBGL;ENABLE_IL2CPP"),
];

pub fn generate() -> Result<()> {
    meta::refresh(&source())?;
    eprintln!("wrote the .meta files of unity-package");
    Ok(())
}

pub fn test() -> Result<()> {
    meta::check(&source())?;

    let output = shell::empty(shell::output_folder("unity")?)?;
    let installed = output.join("package");
    package(&[library::host()?], &installed)?;

    for (name, defines) in OTHER_BUILDS {
        Build::new(output.join(name), defines)?.compile_package(&installed)?;
    }
    let desktop = Build::new(output.join("desktop"), DESKTOP)?;
    desktop.compile_package(&installed)?;
    play(&desktop, &installed.join("Plugins").join(Platform::host()?.name()))?;

    let tests = csharp::build_program(LIFECYCLE_TESTS)?;
    tools::MONO.command()?.arg("--debug").arg(tests).run()
}

/// Runs the player without the library, as a git checkout has it, and then with it.
fn play(build: &Build, plugins: &Path) -> Result<()> {
    let player = build.compile_player("tests/unity/Player")?;
    let run = || on_mono(&player);
    let printed = run()?;
    ensure!(printed.contains("install the package from a release"), "with no library, the player printed:\n{printed}");

    shell::copy_folder(plugins, &build.folder)?;
    shell::expect_output(&run()?, "tests/unity/Player/expected-output.txt")
}

/// Runs the guide's quick start, built into `folder` from a package that came out of dist/.
pub fn check_installed(package: &Path, folder: &Path) -> Result<()> {
    let build = Build::new(folder.into(), DESKTOP)?;
    build.compile_package(package)?;
    shell::copy_folder(&package.join("Plugins").join(Platform::host()?.name()), folder)?;
    let printed = on_mono(&build.compile_player("tests/packages/unity")?)?;
    ensure!(printed.trim() == "gold: 25, repaired: True", "the quick start printed:\n{printed}");
    Ok(())
}

fn on_mono(player: &Path) -> Result<String> {
    shell::without_search_paths(&mut tools::MONO.command()?).arg(player).read()
}

fn source() -> PathBuf {
    shell::root().join("unity-package")
}
