//! The Rust suite.

use anyhow::Result;

use crate::shell::{Run, cargo};

const PACKAGES: [&str; 6] = ["--package", "tally", "--package", "tally-fuzz", "--package", "xtask"];

pub fn test() -> Result<()> {
    crate::layers::check()?;
    cargo().arg("fmt").args(PACKAGES).arg("--check").run()?;
    cargo().arg("clippy").args(PACKAGES).args(["--locked", "--all-targets", "--", "-D", "warnings"]).run()?;
    cargo().args(["test", "--package", "tally", "--package", "xtask", "--locked", "--no-fail-fast"]).run()
}
