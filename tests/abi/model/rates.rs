//! The naive model of consumption, with the default day: 32 updates, one every 8192 ticks.

use tally::ErrorKind::UnknownId;
use tally::{Counter, Smoothing};

use super::naive::{Model, Outcome};

/// The share of the way that `count` blends cover. Saves are compared bit for bit, so the order of steps matters.
fn share_of(count: u64, blend: f64) -> f64 {
    if count == 1 {
        return blend;
    }
    let half = share_of(count / 2, blend);
    let even = half + half * (1.0 - half);
    if count % 2 == 1 { even + blend * (1.0 - even) } else { even }
}

impl Model {
    pub fn consume(&mut self, id: &str, amount: i64) -> Outcome<()> {
        self.resources.contains(&id).then_some(()).ok_or(UnknownId)?;
        let sum = &mut self.state.counters.entry(id.into()).or_default().accumulator;
        *sum = sum.saturating_add(amount);
        self.state.counters.retain(|_, counter| *counter != Counter::default());
        Ok(())
    }

    pub fn update(&mut self) {
        self.fold(1, 8192);
        self.cover(0);
    }

    pub fn advance(&mut self, ticks: u64) -> u64 {
        let (total, covered) = (self.state.phase + ticks, self.state.covered + ticks);
        let due = total / 8192;
        self.state.phase = total % 8192;
        match self.settings.rule {
            Smoothing::Accurate if due > 0 => self.fold(due, covered),
            _ => (0..due).for_each(|_| self.update()),
        }
        self.cover(if due > 0 { 0 } else { covered });
        due
    }

    fn cover(&mut self, ticks: u64) {
        self.state.covered = if self.settings.rule == Smoothing::Accurate { ticks } else { self.state.phase };
    }

    /// Only the accurate rule heeds the number of updates, and the ticks that the accumulators filled over.
    fn fold(&mut self, updates: u64, ticks: u64) {
        let (rule, blend) = (self.settings.rule, self.settings.blend);
        for &id in &self.resources {
            let Counter { accumulator, smoothed, started } = self.state.counters.remove(id).unwrap_or_default();
            let (target, stored) = (accumulator as f64 * 262_144.0 / ticks as f64, smoothed.round_ties_even() as i64);
            let blended = smoothed + share_of(updates, blend) * (target - smoothed);
            let smoothed = match rule {
                Smoothing::Accurate if !started || (blended - target).abs() <= 0.5f64.powi(10) => target,
                Smoothing::Accurate => blended,
                Smoothing::Classic if stored == 0 => accumulator as f64,
                Smoothing::Classic => {
                    let (from, to) = ((stored / 32) as f32, accumulator as f32);
                    (32.0 * (from + blend as f32 * (to - from))).round_ties_even() as i64 as f64
                }
            };
            self.state.counters.insert(id.into(), Counter { accumulator: 0, smoothed, started: true });
        }
    }
}
