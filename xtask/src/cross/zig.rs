//! Zig, which has the C libraries of Linux and Windows, and a description of macOS's.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, Run};
use crate::tools::cross::ZIGBUILD;

/// `cargo-zigbuild`, which finds Zig through the Python beside it.
pub fn zigbuild() -> Result<Command> {
    let program = ZIGBUILD.path()?;
    let mut command = shell::cargo_like(&program);
    command.env("PATH", shell::path_with(&program)?);
    Ok(command)
}

pub fn command() -> Result<Command> {
    Ok(shell::command(folder()?.join("zig")))
}

/// `language` is `cc` or `c++`.
pub fn compiler(language: &str, target: &str) -> Result<Command> {
    let mut zig = command()?;
    zig.args([language, "-target", target]);
    Ok(zig)
}

pub fn folder() -> Result<PathBuf> {
    let mut python = shell::command(if cfg!(windows) { "python" } else { "python3" });
    python.env("PATH", shell::path_with(&ZIGBUILD.path()?)?);
    Ok(python.args(["-c", "import ziglang; print(ziglang.__path__[0])"]).read()?.trim().into())
}
