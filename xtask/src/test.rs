//! `cargo xtask test`: each suite runs its language's linters and then its tests.

use crate::suite::Suite;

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
    Suite { name: "constants", run: crate::command::test },
    Suite { name: "packages", run: crate::dist::test },
];
