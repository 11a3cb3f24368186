//! Each way of getting the library into a project outside the checkout.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{neighbour, sdk, toolchain};
use crate::library::{self, Binaries, Platform};
use crate::shell::{self, Run};
use crate::tools;

pub fn test() -> Result<()> {
    // Not in target/, so that no relative path can reach the checkout. The space is there to be got wrong.
    let outside = tempfile::Builder::new().prefix("tally game ").tempdir()?;
    let at = |name: &str| outside.path().join(name);
    new_game(shell::root(), &at("game"))?;

    publish(&at("tally.git"))?;
    // The other suites test the optimised library. Both builds share a folder, which lasts between runs.
    let cargo_folder = shell::output_folder("cpp/cargo")?;
    let cargo = ["-DTALLY_CARGO_PROFILE=dev".into(), path_option("TALLY_CARGO_TARGET_DIR", &cargo_folder)];
    let url = format!("-DTALLY_GIT_URL=file://{}", at("tally.git").display());
    build(&at("game"), &at("from git"), &[&cargo[..], &[url]].concat(), &at("shipped from git"))?;
    build(&at("from git/_deps/tally-src"), &at("library"), &cargo, &at("installed"))?;
    fs::remove_dir_all(at("from git"))?;
    fs::remove_dir_all(at("library"))?;
    play(&at("shipped from git"))?;

    fs::rename(at("installed"), at("moved"))?;
    let version = format!("-DTALLY_WANTED_VERSION={}", env!("CARGO_PKG_VERSION"));
    let found = [path_option("CMAKE_PREFIX_PATH", &at("moved")), version];
    build(&at("game"), &at("from install"), &found, &at("shipped from install"))?;
    play(&at("shipped from install"))?;

    sdk::package(&binaries_in(&at("moved"))?, &at("sdk"))?;
    for installed in shell::files_below(&at("moved"))? {
        let name = installed.strip_prefix(at("moved"))?;
        ensure!(fs::read(&installed)? == fs::read(at("sdk").join(name))?, "the SDK's {} differs", name.display());
    }
    fs::remove_dir_all(at("moved"))?;
    build(&at("game"), &at("from sdk"), &[path_option("TALLY_SDK_URL", &at("sdk"))], &at("shipped from sdk"))?;
    play(&at("shipped from sdk"))?;
    neighbour::test(&[&library::host()?, &binaries_in(&at("sdk"))?], outside.path())?;
    with_pkg_config(outside.path())
}

/// Builds a checkout's quick starts with FetchContent, from an SDK's archive or folder, and runs them as they would ship.
pub fn check_quick_starts(checkout: &Path, sdk: &Path, folder: &Path) -> Result<()> {
    let at = |name: &str| folder.join(name);
    new_game(checkout, &at("game"))?;
    build(&at("game"), &at("build"), &[path_option("TALLY_SDK_URL", sdk)], &at("shipped"))?;
    fs::remove_dir_all(at("build"))?;
    play(&at("shipped"))
}

fn new_game(checkout: &Path, folder: &Path) -> Result<()> {
    shell::copy_folder(&checkout.join("tests/cpp/consumer"), folder)?;
    for example in ["c/quick_start.c", "cpp/quick_start.cpp"] {
        shell::copy_into(&checkout.join("examples").join(example), folder)?;
    }
    Ok(())
}

fn path_option(name: &str, path: &Path) -> String {
    // CMake would take a backslash for an escape.
    format!("-D{name}={}", path.display().to_string().replace(MAIN_SEPARATOR, "/"))
}

/// Commits the working tree, as it is now, to a new repository.
fn publish(repository: &Path) -> Result<()> {
    shell::command("git").args(["init", "--quiet", "--bare", "--initial-branch=main"]).arg(repository).run()?;
    let git = || {
        let mut git = shell::command("git");
        git.arg("--git-dir").arg(repository).arg("--work-tree=.");
        git.args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]);
        git
    };
    git().args(["add", "--all"]).run()?;
    git().args(["commit", "--quiet", "--message=Test"]).run()
}

/// Configures, builds and installs a CMake project.
fn build(source: &Path, folder: &Path, options: &[String], prefix: &Path) -> Result<()> {
    let cmake = || -> Result<Command> {
        let mut cmake = tools::CMAKE.command()?;
        cmake.envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0"), ("CARGO_TERM_QUIET", "true")]);
        Ok(cmake)
    };
    eprintln!("building {} with CMake", folder.display());
    cmake()?.arg("-S").arg(source).arg("-B").arg(folder).args(options).read()?;
    // Visual Studio's generator would otherwise build one configuration and install another.
    cmake()?.arg("--build").arg(folder).args(["--config", "Release"]).read()?;
    cmake()?.arg("--install").arg(folder).arg("--prefix").arg(prefix).read().map(drop)
}

fn shared_name() -> String {
    format!("{DLL_PREFIX}tally{DLL_SUFFIX}")
}

/// Runs an installed game: only its shared build needs the library beside it, and it needs that very copy.
fn play(prefix: &Path) -> Result<()> {
    let game = |name: &str| shell::command(prefix.join("bin").join(name));
    ensure!(!prefix.join("include").exists(), "Tally's headers were installed with the game");
    expect_karma(&mut game("shared_game"), prefix)?;
    fs::remove_file(prefix.join(if cfg!(windows) { "bin" } else { "lib" }).join(shared_name()))?;
    let mut alone = game("shared_game");
    let alone = shell::without_search_paths(alone.current_dir(prefix)).output()?;
    ensure!(!alone.status.success(), "the installed game finds the library somewhere else");
    expect_karma(&mut game("static_game"), prefix)
}

fn expect_karma(game: &mut Command, folder: &Path) -> Result<()> {
    let printed = shell::without_search_paths(game.current_dir(folder)).read()?;
    ensure!(printed.trim() == "karma is 100", "{game:?} printed: {printed}");
    Ok(())
}

fn binaries_in(prefix: &Path) -> Result<Binaries> {
    let description = fs::read_to_string(prefix.join("lib/pkgconfig/tally.pc"))?;
    let (_, libraries) = description.split_once("Libs.private:").context("tally.pc has no Libs.private")?;
    Ok(Binaries {
        platform: Platform::host()?,
        shared: Some(prefix.join("lib").join(shared_name())),
        import: None,
        archive: Some(prefix.join("lib/libtally.a")),
        system_libraries: libraries.split_whitespace().map(String::from).collect(),
    })
}

fn with_pkg_config(outside: &Path) -> Result<()> {
    for package in ["tally", "tally-static"] {
        // A relative path, since not every pkg-config escapes a space.
        let mut pkg_config = tools::PKG_CONFIG.command()?;
        pkg_config.current_dir(outside).env("PKG_CONFIG_PATH", "sdk/lib/pkgconfig");
        let flags = pkg_config.args(["--cflags", "--libs", package]).read()?;
        let mut compiler = toolchain::c_compiler();
        compiler.current_dir(outside).arg("game/quick_start.c").args(flags.split_whitespace());
        compiler.args((package == "tally").then_some("-Wl,-rpath,sdk/lib")).args(["-o", package]).run()?;
        expect_karma(&mut shell::command(outside.join(package)), outside)?;
    }
    Ok(())
}
