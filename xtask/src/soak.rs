//! `cargo xtask soak`: the checks that take too long for every change.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result};
use cargo_metadata::Message;

use crate::shell::{self, Run};
use crate::suite::Suite;
use crate::{library, tools};

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "simulation", run: simulation },
    Suite { name: "limits", run: || ["core", "memory"].into_iter().try_for_each(|test| ignored_tests(test)?.run()) },
    Suite { name: "races", run: races },
    Suite { name: "valgrind", run: valgrind },
    Suite { name: "released-csharp", run: crate::released::csharp::test },
    Suite { name: "released-godot", run: crate::released::godot::test },
    Suite { name: "released-native", run: crate::released::native::test },
    Suite { name: "fuzz-saves", run: || fuzz("saves", &["fuzz/seeds/saves", "tests/saves"]) },
    Suite { name: "fuzz-compact", run: || fuzz("compact", &["fuzz/seeds/compact", "tests/saves"]) },
    Suite { name: "fuzz-definitions", run: || fuzz("definitions", &["fuzz/seeds/definitions", "tests/saves"]) },
    Suite { name: "fuzz-spreadsheets", run: || fuzz("spreadsheets", &["fuzz/seeds/spreadsheets"]) },
    Suite { name: "fuzz-messages", run: || fuzz("messages", &[]) },
    Suite { name: "fuzz-calls", run: || fuzz("calls", &[]) },
];

const OPTIMISED: [&str; 2] = ["--config=profile.test.opt-level=2", "--config=profile.test.incremental=false"];
const FUZZ_SECONDS: u32 = 15 * 60;
/// AddressSanitizer, and the counters that guide libFuzzer.
const FUZZ_FLAGS: &str = "-Zsanitizer=address -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// A share for each core, or only the one that `TALLY_SHARE` names.
fn simulation() -> Result<()> {
    let cores = thread::available_parallelism()?.get();
    let all = || (1..=cores).map(|share| format!("{share}/{cores}")).collect();
    let shares: Vec<_> = env::var("TALLY_SHARE").map_or_else(|_| all(), |share| vec![share]);
    // Overflow is still checked, and the fuzzer of calls plays the same model with every assertion.
    let mut cargo = shell::cargo();
    cargo.arg("test").args(OPTIMISED).args(["--config", "profile.test.package.tally.debug-assertions=false"]);
    let program = test_program(&mut cargo, "abi")?;
    let play = |share| shell::command(&program).args(["--ignored", "--nocapture"]).env("TALLY_SHARE", share).run();
    thread::scope(|scope| {
        let players = Vec::from_iter(shares.iter().map(|share| scope.spawn(move || play(share))));
        players.into_iter().try_for_each(|player| player.join().expect("running a command does not panic"))
    })
}

fn ignored_tests(test: &str) -> Result<Command> {
    let mut command = shell::command(test_program(shell::cargo().arg("test"), test)?);
    command.args(["--ignored", "--test-threads=1", "--nocapture"]);
    Ok(command)
}

/// The tests that race threads, under ThreadSanitizer. It must see into the standard library, which is built anew.
fn races() -> Result<()> {
    let rustc = tools::cross::RUSTC.path()?;
    for (test, modules) in
        [("abi", &["lock_free::", "threads::", "shutdown::"][..]), ("core", &["threads::", "tasks::"])]
    {
        let mut cargo = shell::cargo_like(rustc.with_file_name("cargo"));
        cargo.env("RUSTC", &rustc).args(["test", "-Zbuild-std", "--config", "profile.test.opt-level=0"]);
        sanitize(&mut cargo, "races", "-Zsanitizer=thread")?;
        // The last thread that saved is joined only by the next save or by a shutdown.
        let options = "halt_on_error=1 report_thread_leaks=0 suppressions=tests/abi/races.suppressions";
        shell::command(test_program(&mut cargo, test)?).env("TSAN_OPTIONS", options).args(modules).run()?;
    }
    Ok(())
}

/// Unlike the sanitizers, it also finds a result that an export leaves unwritten.
fn valgrind() -> Result<()> {
    // Without fair scheduling, a thread that waits for another may keep it from ever running.
    let flags = ["--quiet", "--error-exitcode=1", "--fair-sched=yes", "--leak-check=full"];
    // The handle tables and the test harness keep memory until the process ends.
    let leaks = ["--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"];
    tools::VALGRIND.command()?.args(flags).args(leaks).arg(test_program(shell::cargo().arg("test"), "abi")?).run()
}

/// `seeds` are folders of inputs to start from. The inputs that it learns from or fails on stay in target/fuzz.
fn fuzz(target: &str, seeds: &[&str]) -> Result<()> {
    let mut cargo = shell::cargo();
    cargo.args(["build", "--package", "tally-fuzz", "--features", "link", "--bin", target, "--profile", "test"]);
    cargo.args(OPTIMISED);
    let folder = sanitize(&mut cargo, "fuzz", FUZZ_FLAGS)?;
    let corpus = folder.join(format!("{target}-corpus"));
    fs::create_dir_all(&corpus)?;
    let mut fuzzer = shell::command(built_program(&mut cargo, target)?);
    fuzzer.arg(corpus).args(seeds).arg(format!("-artifact_prefix={}-", folder.join(target).display()));
    // Long from the start: left to grow by themselves, inputs stay too short for a game's worth of calls.
    fuzzer.args(["-max_len=8192", "-len_control=0", "-timeout=30"]);
    fuzzer.arg(format!("-max_total_time={FUZZ_SECONDS}")).run()
}

/// Makes `cargo` build into a folder of its own, which it returns.
fn sanitize(cargo: &mut Command, folder: &str, flags: &str) -> Result<PathBuf> {
    let folder = shell::output_folder(folder)?;
    // The sanitizers are unstable options. Naming the target keeps them out of the build scripts.
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", flags)
        .args(["--target", "host-tuple", "--target-dir"])
        .arg(&folder);
    Ok(folder)
}

fn test_program(cargo_test: &mut Command, test: &str) -> Result<PathBuf> {
    built_program(cargo_test.args(["--package", "tally", "--no-run", "--test", test]), test)
}

fn built_program(cargo: &mut Command, name: &str) -> Result<PathBuf> {
    let program = library::cargo_messages(cargo)?.into_iter().find_map(|message| match message {
        Message::CompilerArtifact(artifact) if artifact.target.name == name => artifact.executable,
        _ => None,
    });
    program.map(PathBuf::from).with_context(|| format!("cargo built no program named {name}"))
}
