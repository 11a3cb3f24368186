//! `cargo xtask bench`: each suite prints its times and its ratios to a baseline measured in the same run.
//!
//! A suite fails if a row misses its target. `TALLY_BENCH=TEXT` runs only the rows whose names contain the text.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::suite::Suite;

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "core", run: core },
    Suite { name: "cpp", run: crate::cpp::bench },
    Suite { name: "csharp", run: crate::csharp::bench },
    Suite { name: "godot", run: crate::godot::bench },
];

fn core() -> Result<()> {
    cargo().args(["bench", "--package", "tally", "--bench", "core", "--locked"]).run()
}
