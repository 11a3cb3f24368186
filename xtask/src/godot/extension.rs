//! Building the extension for this machine, in a folder of its own, whose lock no other suite waits for.
//!
//! The `godot` crate is slow to compile, so the tests, the benchmark and the archive all use one release build.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, Run};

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
    cargo.args([verb, "--locked", "--release", "--package", "tally-godot", "--target-dir"]);
    cargo.arg(shell::output_folder("godot")?);
    Ok(cargo)
}
