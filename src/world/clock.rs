//! The clock, which lets time pass for effects and consumption together.

use super::World;
use crate::base::Result;
use crate::stores::{ConsumptionSettings, Counters, time};

impl World {
    /// Advances effects by `elapsed`, and consumption by `elapsed ÷ day_length` days unless that length is
    /// 0. Returns how many of consumption's updates fell due.
    pub fn advance(self, elapsed: f64, day_length: f64) -> Result<u64> {
        self.run_clock(elapsed, day_length, true)
    }

    /// Like [`Self::advance`], but only returns consumption's whole ticks, for a game that runs them in a job of its
    /// own.
    pub fn advance_leaving_ticks(self, elapsed: f64, day_length: f64) -> Result<u64> {
        self.run_clock(elapsed, day_length, false)
    }

    fn run_clock(self, elapsed: f64, day_length: f64, runs_ticks: bool) -> Result<u64> {
        let span = time::millionths("the time to advance effects by", elapsed)?;
        let day = (day_length != 0.0).then(|| time::length("the length of a day", day_length)).transpose()?;
        let (mut core, ()) =
            self.commit_with_bounds([], |journal, [], bounds| journal.advance_effects(span, bounds))?;
        // Consumption's arithmetic is never undone, so it follows under the same lock, when nothing can fail.
        let count = |day, counters: &mut Counters, settings: &ConsumptionSettings| {
            let ticks = counters.ticks_in(settings, span, day);
            if runs_ticks && ticks > 0 { counters.advance(settings, ticks) } else { ticks }
        };
        let counted = day.map_or(Ok(0), |day| {
            core.commit_queued(|journal| Ok(journal.count(|counters, settings| count(day, counters, settings))))
        });
        self.finish(core, true);
        counted
    }
}
