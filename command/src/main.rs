//! The `tally` command. It reads its arguments and prints; the core does the rest.

mod definitions;
mod output;
mod saves;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use output::Output;

const EXIT_CODES: &str =
    "Exit codes: 0 if all is well, 1 for mistakes, differences or stale constants, 2 for an error.";

/// Checks Tally's definitions, generates constants from them, and shows, compares and converts saves.
#[derive(Parser)]
#[command(name = "tally", version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// Print one JSON object, for a program to read.
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Task {
    /// List the mistakes in definitions files.
    Check {
        /// JSON, CSV or TSV files, in the order in which the game registers them.
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Write a constant for each id, so that a misspelt one does not compile.
    Generate(definitions::Generate),
    /// List all that a save holds.
    Show { save: PathBuf },
    /// List the values that differ between two saves.
    Diff { old: PathBuf, new: PathBuf },
    /// Write a save in the other form, or in the present format version.
    Convert {
        from: PathBuf,
        /// Compact if it ends in .tally, and JSON otherwise. A save that is there becomes TO.bak.
        to: PathBuf,
    },
}

/// How a task that ran to its end turned out.
enum Verdict {
    Clean = 0,
    Findings = 1,
}

impl Verdict {
    fn clean_if(is_clean: bool) -> Self {
        if is_clean { Self::Clean } else { Self::Findings }
    }
}

fn main() -> ExitCode {
    let Arguments { task, json } = Arguments::parse();
    let mut output = Output::new(json);
    let outcome = run(task, &mut output).and_then(|verdict| output.finish().map(|()| verdict));
    ExitCode::from(outcome.inspect_err(|error| output.fail(error)).map_or(2, |verdict| verdict as u8))
}

fn run(task: Task, output: &mut Output) -> Result<Verdict> {
    match task {
        Task::Check { files } => definitions::check(&files, output),
        Task::Generate(options) => definitions::generate(&options, output),
        Task::Show { save } => saves::show(&save, output),
        Task::Diff { old, new } => saves::diff(&old, &new, output),
        Task::Convert { from, to } => saves::convert(&from, &to, output),
    }
}
