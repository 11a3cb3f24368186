//! `cargo xtask test`: each suite runs its language's linters and then its tests.

use std::thread;

use anyhow::Result;

use crate::godot::extension;
use crate::suite::{self, Suite};
use crate::{command, library};

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "docs", run: crate::docs::test },
    Suite { name: "rust", run: crate::rust::test },
    Suite { name: "c", run: crate::c::test },
    Suite { name: "cpp", run: crate::cpp::test },
    Suite { name: "unreal", run: crate::unreal::test },
    Suite { name: "csharp", run: crate::csharp::test },
    Suite { name: "unity", run: crate::unity::test },
    Suite { name: "godot", run: crate::godot::test },
    Suite { name: "constants", run: command::test },
    Suite { name: "packages", run: crate::dist::test },
];

pub fn run(chosen: &[String]) -> Result<()> {
    thread::scope(|scope| {
        // An optimised build keeps one core busy for minutes, so a whole run starts them all at once. The suite that
        // needs one waits on Cargo's lock, and reports any error itself.
        if chosen.is_empty() {
            scope.spawn(|| (library::host().ok(), extension::release().ok(), command::release().ok()));
        }
        suite::run(SUITES, chosen)
    })
}
