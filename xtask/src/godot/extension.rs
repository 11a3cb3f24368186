//! Building the extension for this machine.
//!
//! The `godot` crate is slow to compile, so the tests, the benchmark and the archive all use one release build.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

use anyhow::Result;

use crate::library;
use crate::shell::{self, Run};

/// As it ships.
pub fn release() -> Result<PathBuf> {
    library::cargo_on_rust_api("build", "--lib")?.run()?;
    Ok(shell::output_folder("godot")?.join(format!("release/{DLL_PREFIX}tally_godot{DLL_SUFFIX}")))
}

/// In the release profile, to share that build's macros and generated bindings.
pub fn lint() -> Result<()> {
    shell::cargo().args(["fmt", "--package", "tally-godot", "--check"]).run()?;
    library::cargo_on_rust_api("clippy", "--lib")?.args(["--no-deps", "--", "-D", "warnings"]).run()
}
