//! `cargo xtask test`: each suite runs its language's linters and then its tests.

use anyhow::Result;

use crate::parallel;
use crate::suite::{self, Suite};

/// The long ones start first, so that none is left running alone at the end.
#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "docs", run: crate::docs::test },
    Suite { name: "rust", run: crate::rust::test },
    Suite { name: "godot", run: crate::godot::test },
    Suite { name: "cpp", run: crate::cpp::test },
    Suite { name: "unreal", run: crate::unreal::test },
    Suite { name: "csharp", run: crate::csharp::test },
    Suite { name: "unity", run: crate::unity::test },
    Suite { name: "packages", run: crate::dist::test },
    Suite { name: "constants", run: crate::command::test },
    Suite { name: "c", run: crate::c::test },
];

pub fn run(chosen: &[String]) -> Result<()> {
    // One more than there are cores, since a suite often waits for a download, an engine or another suite's build.
    suite::run(SUITES, chosen, parallel::cores()? + 1)
}
