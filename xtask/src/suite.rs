//! Running a choice of named suites.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::parallel;

pub struct Suite {
    pub name: &'static str,
    pub run: fn() -> Result<()>,
}

/// Lets the command line list and check the names in a table.
pub fn names(suites: &[Suite]) -> PossibleValuesParser {
    PossibleValuesParser::new(suites.iter().map(|suite| suite.name))
}

/// Runs the chosen suites, or all when none is chosen, so many at once. A failure does not stop the others.
pub fn run(suites: &[Suite], chosen: &[String], at_once: usize) -> Result<()> {
    let is_chosen = |suite: &&Suite| chosen.is_empty() || chosen.iter().any(|name| name == suite.name);
    let outcomes = parallel::map(at_once, &Vec::from_iter(suites.iter().filter(is_chosen)), |suite| {
        eprintln!("== {}", suite.name);
        let start = Instant::now();
        (suite.run)()
            .inspect(|()| eprintln!("== {} finished in {} s", suite.name, start.elapsed().as_secs()))
            .inspect_err(|error| eprintln!("== {} failed: {error:#}", suite.name))
            .map_err(|_| suite.name)
    });
    let failed = Vec::from_iter(outcomes.into_iter().filter_map(Result::err));
    ensure!(failed.is_empty(), "failed suites: {}", failed.join(", "));
    Ok(())
}
