//! Programs that were written for the last release, built and run against today's packages.

pub mod csharp;
pub mod godot;
pub mod native;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{self, Run};

const RELEASE: &str = "7e23b21";

/// The release's files, fresh from the repository's history. Each host has a copy of its own to change.
fn checkout(host: &str) -> Result<PathBuf> {
    let folder = shell::empty(shell::output_folder("released")?.join(host))?;
    let archive = folder.with_extension("tar");
    let mut git = shell::command("git");
    git.args(["archive", RELEASE, "--output"]).arg(&archive).run().context("this takes a clone with its history")?;
    shell::command("tar").arg("-xf").arg(archive).arg("-C").arg(&folder).run()?;
    Ok(folder)
}
