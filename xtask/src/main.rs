//! The project's commands: `cargo xtask help` lists them.

mod bench;
mod c;
mod command;
mod cpp;
mod cross;
mod csharp;
mod demo;
mod dist;
mod docs;
mod generate;
mod godot;
mod layers;
mod library;
mod parallel;
mod released;
mod runtime_symbols;
mod rust;
mod shell;
mod soak;
mod suite;
mod test;
mod tools;
mod unity;
mod unreal;
mod web;

use std::process::ExitCode;

use clap::Parser;

/// Builds, checks and measures Tally, installing the tools that it needs into .tools/.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the library, and play a short game against it from C.
    Demo,
    /// Run the linters and tests.
    Test {
        /// All of them if none is named.
        #[arg(value_parser = suite::names(test::SUITES))]
        suites: Vec<String>,
    },
    /// Measure Tally beside the code that it replaces.
    Bench {
        /// All of them if none is named.
        #[arg(value_parser = suite::names(bench::SUITES))]
        suites: Vec<String>,
    },
    /// Run the long checks: the simulation, the largest limits, ThreadSanitizer, Valgrind and the fuzzers.
    Soak {
        /// All of them if none is named.
        #[arg(value_parser = suite::names(soak::SUITES))]
        suites: Vec<String>,
    },
    /// Build the packages into dist/.
    Dist(dist::Options),
    /// Install the packages of dist/ into empty projects, and run their quick starts.
    CheckDist {
        /// All of them if none is named.
        packages: Vec<dist::Package>,
    },
    /// Build the library for other platforms, inspect it, and play the scenarios on each that can run here.
    Cross {
        /// All of them if none is named.
        platforms: Vec<library::Platform>,
    },
    /// Refresh the generated files that are committed.
    Generate,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Demo => demo::run(),
        Task::Test { suites } => test::run(&suites),
        Task::Bench { suites } => suite::run(bench::SUITES, &suites, 1),
        Task::Soak { suites } => suite::run(soak::SUITES, &suites, 1),
        Task::Dist(options) => dist::run(&options),
        Task::CheckDist { packages } => dist::install::run(&dist::folder(), &packages),
        Task::Cross { platforms } => cross::run(&platforms),
        Task::Generate => generate::run(),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
