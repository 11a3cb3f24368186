//! The Rust suite.

use anyhow::Result;

use crate::shell::{Run, cargo};

const PACKAGES: [&str; 3] = ["--package=tally", "--package=tally-command", "--package=xtask"];
const FUZZERS: &str = "--package=tally-fuzz";

pub fn test() -> Result<()> {
    crate::layers::check()?;
    cargo().arg("fmt").args(PACKAGES).args([FUZZERS, "--check"]).run()?;
    cargo().arg("clippy").args(PACKAGES).args([FUZZERS, "--locked", "--all-targets", "--", "-D", "warnings"]).run()?;
    cargo().arg("test").args(PACKAGES).args(["--locked", "--no-fail-fast"]).run()
}
