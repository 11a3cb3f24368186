//! The Rust suite.

use anyhow::Result;

use crate::shell::{Run, cargo};

const PRODUCT: [&str; 2] = ["--package=tally", "--package=tally-command"];
const TOOLS: [&str; 2] = ["--package=xtask", "--package=tally-fuzz"];

pub fn test() -> Result<()> {
    crate::layers::check()?;
    cargo().arg("fmt").args(PRODUCT).args(TOOLS).arg("--check").run()?;
    cargo()
        .arg("clippy")
        .args(PRODUCT)
        .args(TOOLS)
        .args(["--locked", "--all-targets", "--", "-D", "warnings"])
        .run()?;

    let test = |packages: &[&str], options: &[&str]| {
        cargo().args(["test", "--locked", "--no-fail-fast"]).args(packages).args(options).run()
    };
    let outcomes = [
        test(&PRODUCT, &["--test=*"]),
        test(&PRODUCT, &["--doc"]),
        // The unit tests compile the whole core again, and are too quick to gain from its being optimised.
        test(&PRODUCT, &["--lib", "--config=profile.test.package.tally.opt-level=0"]),
        // The profile that xtask's dependencies are already built in.
        test(&["--package=xtask"], &["--profile=dev"]),
    ];
    outcomes.into_iter().collect()
}
