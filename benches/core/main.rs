//! What a frame pays in the core, through the public Rust API. Each figure has a target that it must not exceed.

mod bursts;
mod clock;
mod effects;
mod frames;
mod growth;
mod heap;
mod population;
mod report;
mod scaling;
mod shut_out;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut report = report::Report::start();
    frames::rows(&mut report);
    growth::rows(&mut report);
    shut_out::rows(&mut report);
    bursts::rows(&mut report);
    scaling::rows(&mut report);
    effects::rows(&mut report);
    report.finish()
}
