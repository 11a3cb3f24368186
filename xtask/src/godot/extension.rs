//! Building the extension for this machine, in a folder of its own, whose lock no other suite waits for.
//!
//! The `godot` crate is slow to compile, so the tests, the benchmark and the archive all use one release build.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, Run};

/// The extension has no limit on its size, so its copy of the core is built for speed.
pub const FOR_SPEED: &str = "--config=profile.release.package.tally.opt-level=3";

/// As it ships.
pub fn release() -> Result<PathBuf> {
    cargo("build")?.run()?;
    Ok(shell::output_folder("godot")?.join(format!("release/{DLL_PREFIX}tally_godot{DLL_SUFFIX}")))
}

/// In the release profile, to share that build's macros and generated bindings.
pub fn lint() -> Result<()> {
    shell::cargo().args(["fmt", "--package", "tally-godot", "--check"]).run()?;
    cargo("clippy")?.args(["--no-deps", "--", "-D", "warnings"]).run()
}

fn cargo(verb: &str) -> Result<Command> {
    let mut cargo = shell::cargo();
    cargo.args([verb, FOR_SPEED, "--locked", "--release", "--package", "tally-godot", "--target-dir"]);
    cargo.arg(shell::output_folder("godot")?);
    Ok(cargo)
}
