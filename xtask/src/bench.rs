//! `cargo xtask bench`: each suite prints its times and its ratios to a baseline measured in the same run.
//!
//! A suite fails if a row misses its target. `TALLY_BENCH=TEXT` runs only the rows whose names contain the text.

use anyhow::Result;

use crate::shell::{self, Run, cargo};
use crate::suite::Suite;
use crate::tools::cross::EMCC;
use crate::tools::web::COLYSEUS;

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "core", run: core },
    Suite { name: "colyseus", run: colyseus },
    Suite { name: "cpp", run: crate::cpp::bench },
    Suite { name: "csharp", run: crate::csharp::bench },
    Suite { name: "godot", run: crate::godot::bench },
];

const CORE: [&str; 6] = ["bench", "--package", "tally", "--bench", "core", "--locked"];

fn core() -> Result<()> {
    cargo().args(CORE).run()
}

/// The core's benchmark runs the script between its own turns.
fn colyseus() -> Result<()> {
    let script = ["--", "colyseus", "node", "benches/colyseus/main.mjs"];
    let path_with_node = shell::path_with(&EMCC.path()?)?;
    cargo().env("PATH", path_with_node).args(CORE).args(script).arg(COLYSEUS.path()?).run()
}
