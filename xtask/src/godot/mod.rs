//! The Godot addon: building it, and running its tests, its demo and its benchmark in real Godot.

mod addon;
pub mod extension;
mod log;
mod network;
mod project;
mod upgrade;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Run};
use crate::{cpp, csharp, tools};
pub use addon::package;
pub use project::Project;

const SCRIPT_FOLDERS: [&str; 4] = ["bindings/godot/addons", "examples/godot", "tests", "benches/godot"];

pub fn test() -> Result<()> {
    lint_scripts()?;
    extension::lint()?;
    let extension = extension::release()?;
    test_addon(&extension)?;
    network::test(&extension)?;
    upgrade::test(&extension)?;
    test_demo(&extension)?;
    // Only to see that it runs, and that both sides agree.
    benchmarks(&extension)?.run(&["--", "--smoke"]).map(drop)
}

/// Measures in an exported release build, which is what players run.
pub fn bench() -> Result<()> {
    print!("{}", benchmarks(&extension::release()?)?.export()?.run()?);
    Ok(())
}

/// Runs the guide's quick start in a new project, with the addon as it was unpacked from its archive.
pub fn check_archive(unpacked: &Path, home: &Path) -> Result<()> {
    let project = Project::stage_in(home.into(), &["examples/godot/quick_start"])?;
    project::copy_folder(unpacked, &project.addon_folder())?;
    check_quick_start(&project)
}

fn lint_scripts() -> Result<()> {
    let gdlint = tools::GDLINT.path()?;
    let gdformat = gdlint.with_file_name("gdformat").with_extension(std::env::consts::EXE_EXTENSION);
    shell::command(gdlint).args(SCRIPT_FOLDERS).run()?;
    shell::command(gdformat).arg("--check").args(SCRIPT_FOLDERS).run()
}

fn test_addon(extension: &Path) -> Result<()> {
    let project = Project::stage("tests", &["tests/godot/addon"])?.with_addon(extension)?;
    project::copy_folder(&shell::root().join("tests/scenarios"), &project.folder.join("scenarios"))?;
    let exchange = csharp::build_program("tests/godot/exchange/Tally.Exchange.csproj")?;
    let csharp = |verb| csharp::dotnet()?.arg(&exchange).arg(verb).arg(&project.folder).run();

    csharp("write")?;
    project.import()?;
    finished(&project.run(&["--", "--cpp-server", &cpp::build_server()?.display().to_string()])?)?;
    csharp("read")?;

    project.run(&["--", "--quit-while-saving"])?;
    let found = project.run(&["--", "--find-those-saves"])?;
    ensure!(found.contains("Found 11 saves"), "quitting did not wait for every save: {found}");

    for (fault, complaint) in [("--log-an-error", "on purpose"), ("--leak-an-object", "leaked")] {
        let error = project.run(&["--", fault]).err().with_context(|| format!("a run with {fault} passed"))?;
        ensure!(error.to_string().contains(complaint), "a run with {fault} failed for another cause: {error}");
    }
    check_quick_start(&Project::stage("quick-start", &["examples/godot/quick_start"])?.with_addon(extension)?)
}

pub fn check_quick_start(project: &Project) -> Result<()> {
    project.import()?;
    shell::expect_output(&project.run(&["--quit"])?, project.folder.join("expected-output.txt"))
}

/// The demo is both the game that is exported and the one that the editor debugs.
fn test_demo(extension: &Path) -> Result<()> {
    let project =
        Project::stage("village", &["examples/godot/village", "tests/godot/village"])?.with_addon(extension)?;
    project.add_settings("checks.cfg")?;
    project.import()?;
    finished(&project.export()?.run()?)?;
    finished(&project.run(&["--editor", "--", "--check-editor"])?)?;
    check_mistaken_export(&project)
}

fn check_mistaken_export(project: &Project) -> Result<()> {
    shell::copy(&project.folder.join("checks/mistaken.json"), &project.folder.join("definitions.json"))?;
    let error = project.export().err().context("an export with mistaken definitions logged nothing")?.to_string();
    for id in ["'gold'", "'gems'"] {
        let is_reported = error.lines().any(|line| line.starts_with("ERROR: Tally definitions") && line.contains(id));
        ensure!(is_reported, "an export did not report the mistake in {id}: {error}");
    }
    Ok(())
}

fn benchmarks(extension: &Path) -> Result<Project> {
    let project = Project::stage("benchmarks", &["benches/godot"])?.with_addon(extension)?;
    project.import()?;
    Ok(project)
}

/// A failed check logs an error, but a run that ends early might not.
pub fn finished(printed: &str) -> Result<()> {
    let summary = printed.lines().find(|line| line.starts_with("Finished"));
    eprintln!("{}", summary.with_context(|| format!("Godot ended before its checks did:\n{printed}"))?);
    Ok(())
}
