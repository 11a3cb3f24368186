//! What a frame pays in the core, through the public Rust API. Each figure has a target that it must not exceed.

mod bursts;
mod clock;
mod effects;
mod frames;
mod growth;
mod heap;
mod population;
mod replication;
mod report;
mod scaling;
mod shut_out;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut report = report::Report::start();
    // After `colyseus` come the command that runs Colyseus's side, and then the `--bench` that Cargo adds.
    let arguments = Vec::from_iter(std::env::args().skip_while(|argument| argument != "colyseus"));
    if let [_, command @ .., _] = &arguments[..] {
        replication::beside_colyseus(&mut report, command);
        return report.finish();
    }
    frames::rows(&mut report);
    growth::rows(&mut report);
    shut_out::rows(&mut report);
    bursts::rows(&mut report);
    scaling::rows(&mut report);
    effects::rows(&mut report);
    replication::rows(&mut report);
    report.finish()
}
