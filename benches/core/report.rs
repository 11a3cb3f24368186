//! Choosing, printing and judging rows.

use std::env;
use std::process::ExitCode;

pub struct Figure {
    pub value: f64,
    /// The measurements that the value comes from.
    pub detail: String,
}

pub struct Report {
    filter: String,
    measured: usize,
    missed: usize,
}

impl Report {
    pub fn start() -> Self {
        println!("\n{:<56}{:>12}{:>9}", "Core", "figure", "at most");
        Self { filter: env::var("TALLY_BENCH").unwrap_or_default(), measured: 0, missed: 0 }
    }

    /// `measure` does its own set-up, so that a row left out by the filter costs nothing.
    pub fn row(&mut self, name: &str, at_most: f64, unit: &str, measure: impl FnOnce() -> Figure) {
        if !name.contains(&self.filter) {
            return;
        }
        let Figure { value, detail } = measure();
        let is_met = value <= at_most;
        println!("{name:<56}{value:>12.2}{at_most:>9} {unit:<8}{:<8}{detail}", if is_met { "" } else { "missed" });
        self.measured += 1;
        self.missed += usize::from(!is_met);
    }

    pub fn finish(self) -> ExitCode {
        if self.measured == 0 {
            eprintln!("No row's name contains '{}'.", self.filter);
            return ExitCode::FAILURE;
        }
        println!("Rows that missed their target: {} of {}.", self.missed, self.measured);
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
