//! The `tally` command: building it, putting it into packages, and compiling the constants that it generates.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cpp::toolchain;
use crate::godot::Project;
use crate::library::{self, Platform};
use crate::shell::{self, Run};
use crate::{csharp, parallel};

pub const PACKAGE: &str = "tally-command";
const DEFINITIONS: &str = "tests/constants/definitions.json";
/// Each language's test has a use of this, where `TYPO` is defined or in a file of its own.
const TYPO: &str = "glod";

pub fn file_name(platform: Platform) -> &'static str {
    if platform.is_windows() { "tally.exe" } else { "tally" }
}

/// As it ships.
pub fn release() -> Result<PathBuf> {
    library::cargo_on_rust_api("build", "--bins")?.run()?;
    Ok(shell::output_folder("godot")?.join(format!("release/tally{EXE_SUFFIX}")))
}

/// Puts each build into a subfolder named after its platform.
pub fn package(builds: &[(Platform, PathBuf)], folder: &Path) -> Result<()> {
    builds
        .iter()
        .try_for_each(|(platform, file)| shell::copy(file, &folder.join(platform.name()).join(file_name(*platform))))
}

/// Runs the command as it came out of a package.
pub fn check_installed(folder: &Path) -> Result<()> {
    let mut tally = shell::command(folder.join(file_name(Platform::host()?)));
    let printed = shell::without_search_paths(&mut tally).args(["check", DEFINITIONS]).read()?;
    ensure!(printed.starts_with("no mistakes"), "`tally check` printed: {printed}");
    Ok(())
}

/// The constants suite. In each language they must compile and equal their ids, and a typo must not compile.
pub fn test() -> Result<()> {
    toolchain::check_format(&toolchain::files(&["tests/constants"], &["cpp"])?)?;
    let (tally, folder) = (release()?, shell::empty(shell::output_folder("constants")?)?);
    let generate =
        |file: &Path| shell::command(&tally).args(["generate", DEFINITIONS, "--name=Game.Ids", "-o"]).arg(file).run();
    parallel::run(&[
        &|| generate(&folder.join("Ids.cs")).and_then(|()| in_csharp()),
        &|| {
            let project = Project::stage("constants", &["tests/constants/godot"])?;
            generate(&project.folder.join("ids.gd")).and_then(|()| in_godot(&project))
        },
        &|| generate(&folder.join("ids.hpp")).and_then(|()| in_cpp(&folder)),
    ])
}

fn in_csharp() -> Result<()> {
    const PROJECT: &str = "tests/constants/csharp/Tally.Constants.csproj";
    let program = csharp::build_program(PROJECT)?;
    has_every_id(&csharp::dotnet()?.arg(program).read()?)?;
    refuses_typo(csharp::dotnet()?.args([
        "build",
        PROJECT,
        "--no-restore",
        "--disable-build-servers",
        "-p:DefineConstants=TYPO",
    ]))
}

fn in_godot(project: &Project) -> Result<()> {
    project.run(&["--import"])?;
    has_every_id(&project.run(&["--script", "main.gd"])?)?;
    let refusal = project.run(&["--check-only", "--script", "typo.gd"]).err().context("GDScript took a typo")?;
    names_typo(&refusal.to_string())
}

/// C++ cannot list its constants, so its test states the awkward ones.
fn in_cpp(folder: &Path) -> Result<()> {
    for compiler in [|| Ok(toolchain::compiler()), toolchain::clang] {
        let compile = || -> Result<Command> {
            let mut compiler: Command = compiler()?;
            compiler.args(["-fsyntax-only", "-Iinclude", "tests/constants/constants.cpp", "-I"]).arg(folder);
            Ok(compiler)
        };
        compile()?.run()?;
        refuses_typo(compile()?.arg("-DTYPO"))?;
    }
    Ok(())
}

/// A program prints each constant's UTF-8 in hexadecimal.
fn has_every_id(printed: &str) -> Result<()> {
    let file: serde_json::Value = serde_json::from_slice(&fs::read(shell::root().join(DEFINITIONS))?)?;
    let entries = file.as_object().into_iter().flatten().filter_map(|(_, list)| list.as_array()).flatten();
    let ids = entries.filter_map(|entry| entry["id"].as_str().or(entry["key"].as_str()));
    let mut wanted = Vec::from_iter(ids.map(|id| String::from_iter(id.bytes().map(|byte| format!("{byte:02x}")))));
    let mut found = Vec::from_iter(printed.lines());
    wanted.sort();
    found.sort();
    ensure!(found == wanted, "the constants are\n{found:?}\nand the ids are\n{wanted:?}");
    Ok(())
}

fn refuses_typo(compiler: &mut Command) -> Result<()> {
    let output = compiler.output()?;
    ensure!(!output.status.success(), "{compiler:?} took a typo");
    names_typo(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()))
}

fn names_typo(complaint: &str) -> Result<()> {
    ensure!(complaint.to_lowercase().contains(TYPO), "the compiler failed for another cause:\n{complaint}");
    Ok(())
}
