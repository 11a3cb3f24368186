//! `cargo xtask soak`: the checks that take too long for every change.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::Message;

use crate::shell::{self, Run};
use crate::suite::Suite;
use crate::{library, tools};

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "simulation", run: || ignored_tests("abi") },
    Suite { name: "limits", run: || ignored_tests("core").and_then(|()| ignored_tests("memory")) },
    Suite { name: "valgrind", run: valgrind },
    Suite { name: "released-csharp", run: crate::released::csharp::test },
    Suite { name: "fuzz-saves", run: || fuzz("saves", &["tests/saves"]) },
    Suite { name: "fuzz-compact", run: || fuzz("compact", &["tests/saves"]) },
    Suite { name: "fuzz-definitions", run: || fuzz("definitions", &["tests/saves", "examples/c/demo"]) },
    Suite { name: "fuzz-messages", run: || fuzz("messages", &[]) },
    Suite { name: "fuzz-calls", run: || fuzz("calls", &[]) },
];

const FUZZ_SECONDS: u32 = 15 * 60;

fn ignored_tests(test: &str) -> Result<()> {
    shell::command(test_program(test)?).args(["--ignored", "--test-threads=1", "--nocapture"]).run()
}

fn valgrind() -> Result<()> {
    // Without fair scheduling, a thread that waits for another may keep it from ever running.
    let flags = ["--quiet", "--error-exitcode=1", "--fair-sched=yes", "--leak-check=full"];
    // The handle tables and the test harness keep memory until the process ends.
    let leaks = ["--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"];
    // The core's tests reach no unsafe code of ours, and optimised safe code reads undefined bytes harmlessly.
    for (test, undefined) in [("abi", "--undef-value-errors=yes"), ("core", "--undef-value-errors=no")] {
        tools::VALGRIND.command()?.args(flags).args(leaks).arg(undefined).arg(test_program(test)?).run()?;
    }
    Ok(())
}

/// `seeds` are folders of inputs to start from.
fn fuzz(target: &str, seeds: &[&str]) -> Result<()> {
    let folder = shell::output_folder("fuzz")?;
    let corpus = folder.join(format!("{target}-corpus"));
    fs::create_dir_all(&corpus)?;
    // Without a sanitizer, it needs no nightly compiler. Valgrind watches the unsafe code instead.
    let mut fuzzer = tools::CARGO_FUZZ.command()?;
    fuzzer.env("CARGO_PROFILE_RELEASE_LTO", "false").args([
        "fuzz",
        "run",
        "--features=link",
        "--sanitizer=none",
        "--target-dir",
    ]);
    fuzzer.arg(&folder).arg(target).arg(corpus).args(seeds).args(["--", "-timeout=30"]);
    // Long from the start: left to grow by themselves, inputs stay too short for a game's worth of calls.
    fuzzer.args(["-max_len=8192", "-len_control=0"]);
    fuzzer.arg(format!("-max_total_time={FUZZ_SECONDS}")).run()
}

fn test_program(test: &str) -> Result<PathBuf> {
    library::cargo_messages(shell::cargo().args(["test", "--package", "tally", "--no-run", "--test", test]))?
        .into_iter()
        .find_map(|message| match message {
            Message::CompilerArtifact(artifact) if artifact.target.name == test => artifact.executable,
            _ => None,
        })
        .map(PathBuf::from)
        .with_context(|| format!("cargo built no test named {test}"))
}
