//! The settings, and the two rules that fold an accumulator into a per-day rate.

use std::mem::{replace, take};

use wide::f64x2;

use crate::base::{Result, error};

/// The accurate rule lands on its target from this close, so a steady rate is exact and an idle one reaches 0.
const SNAP: f64 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Smoothing {
    /// An exponential average in `f64`.
    #[default]
    Accurate,
    /// Integer division and `f32`, which reads low: a steady 100 per update settles at 3133, not 3200.
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConsumptionSettings {
    pub rule: Smoothing,
    pub ticks_per_day: u32,
    pub updates_per_day: u32,
    /// The share of the distance to the latest rate that one update covers.
    pub blend: f64,
}

impl Default for ConsumptionSettings {
    fn default() -> Self {
        Self { rule: Smoothing::Accurate, ticks_per_day: 262_144, updates_per_day: 32, blend: 0.3 }
    }
}

impl ConsumptionSettings {
    pub(crate) fn validate(&self) -> Result<()> {
        let Self { ticks_per_day: ticks, updates_per_day: updates, blend, .. } = *self;
        if updates == 0 || ticks < updates {
            return Err(error!(
                InvalidArgument,
                "updates per day is {updates}; it must be from 1 to ticks per day, {ticks}"
            ));
        }
        if !(blend > 0.0 && blend <= 1.0) {
            return Err(error!(InvalidArgument, "the blend is {blend}; it must be above 0 and at most 1"));
        }
        Ok(())
    }

    /// The updates that fall due within `ticks` of `phase`, and the phase afterwards.
    pub(super) fn schedule(&self, phase: u32, ticks: u64) -> (u64, u32) {
        let (day, updates) = (u128::from(self.ticks_per_day), u128::from(self.updates_per_day));
        let (start, end) = (u128::from(phase), u128::from(phase) + u128::from(ticks));
        // The schedule repeats each interval if that is a whole number of ticks, and each day in any case.
        let period = if day % updates == 0 { day / updates } else { day };
        ((end * updates / day - start * updates / day) as u64, (end % period) as u32)
    }

    pub(crate) fn ticks_until_update(&self, phase: u32) -> u64 {
        let (day, updates) = (u128::from(self.ticks_per_day), u128::from(self.updates_per_day));
        let next = u128::from(phase) * updates / day + 1;
        ((next * day).div_ceil(updates) - u128::from(phase)) as u64
    }

    /// The ticks from the last scheduled update to `phase`.
    pub(super) fn ticks_since_update(&self, phase: u32) -> u32 {
        let (day, updates) = (u64::from(self.ticks_per_day), u64::from(self.updates_per_day));
        let last = u64::from(phase) * updates / day;
        phase - (last * day).div_ceil(updates) as u32
    }

    /// Runs `due` updates at once, for accumulators that filled over `ticks`. Both are at least 1.
    pub(super) fn catch_up(
        &self,
        due: u64,
        ticks: u64,
        accumulators: &mut [i64],
        smoothed: &mut [f64],
        started: &mut [bool],
    ) {
        let share = repeated_blend(self.blend, due);
        for ((rate, sum), started) in smoothed.iter_mut().zip(accumulators).zip(started) {
            let (sum, is_first) = (take(sum), !replace(started, true));
            *rate = match self.rule {
                Smoothing::Accurate => {
                    let target = sum as f64 * f64::from(self.ticks_per_day) / ticks as f64;
                    if is_first { target } else { approach(*rate, target, share) }
                }
                Smoothing::Classic => self.classic_idle(self.classic(rounded(*rate), sum), due - 1) as f64,
            };
        }
    }

    /// Before an explicit update. Under the accurate rule a first one begins at its target, where the blend leaves it.
    pub(super) fn start(&self, accumulators: &[i64], smoothed: &mut [f64], started: &mut [bool]) {
        for ((rate, &sum), started) in smoothed.iter_mut().zip(accumulators).zip(started) {
            if !replace(started, true) && self.rule == Smoothing::Accurate {
                *rate = f64::from(self.updates_per_day) * sum as f64;
            }
        }
    }

    pub(super) fn update(&self, accumulators: &mut [i64], smoothed: &mut [f64]) {
        match self.rule {
            Smoothing::Accurate => blend_all(accumulators, smoothed, self.updates_per_day.into(), self.blend),
            Smoothing::Classic => {
                let counters = smoothed.iter_mut().zip(accumulators);
                counters.for_each(|(rate, sum)| *rate = self.classic(rounded(*rate), take(sum)) as f64);
            }
        }
    }

    /// The classic rate after `updates` with nothing added. Once one leaves it alone, so do all the rest.
    fn classic_idle(&self, mut stored: i64, updates: u64) -> i64 {
        for _ in 0..updates {
            // Between updates a rate is held as an `f64`, which rounds a large one.
            let next = self.classic(rounded(stored as f64), 0);
            if replace(&mut stored, next) == next {
                break;
            }
        }
        stored
    }

    fn classic(&self, stored: i64, sum: i64) -> i64 {
        if stored == 0 {
            return sum;
        }
        let previous = (stored / i64::from(self.updates_per_day)) as f32;
        let blended = previous + self.blend as f32 * (sum as f32 - previous);
        rounded((self.updates_per_day as f32 * blended).into())
    }
}

/// The accurate rule, two at a time, since a build for size leaves plain loops unvectorised.
fn blend_all(accumulators: &mut [i64], smoothed: &mut [f64], updates: f64, blend: f64) {
    let ((sums, last_sum), (rates, last_rate)) = (accumulators.as_chunks_mut::<2>(), smoothed.as_chunks_mut());
    for (sums, rates) in sums.iter_mut().zip(rates) {
        let (first, second) = (take(&mut sums[0]), take(&mut sums[1]));
        let targets = twice(updates) * f64x2::from_array([first as f64, second as f64]);
        *rates = approach_both(f64x2::from_array(*rates), targets, blend).to_array();
    }
    if let ([sum], [rate]) = (last_sum, last_rate) {
        *rate = approach(*rate, updates * take(sum) as f64, blend);
    }
}

/// Every CPU gives the same bits, since Rust never fuses a multiplication with an addition.
fn approach_both(rates: f64x2, targets: f64x2, share: f64) -> f64x2 {
    let blended = rates + twice(share) * (targets - rates);
    (targets - blended).abs().simd_gt(twice(SNAP)).select(blended, targets)
}

fn approach(rate: f64, target: f64, share: f64) -> f64 {
    approach_both(twice(rate), twice(target), share).to_array()[0]
}

fn twice(number: f64) -> f64x2 {
    f64x2::from_array([number, number])
}

/// The share of the distance that `count` blends cover, by repeated squaring: `powf` differs between platforms.
///
/// It works on shares, not on what they leave, so one blend is exactly `blend` and a tiny one is not rounded away.
fn repeated_blend(blend: f64, count: u64) -> f64 {
    let chain = |first: f64, second: f64| first + second * (1.0 - first);
    (0..u64::BITS - count.leading_zeros()).rev().fold(0.0, |share, bit| {
        let doubled = chain(share, share);
        if count >> bit & 1 == 1 { chain(doubled, blend) } else { doubled }
    })
}

/// What a smoothed rate reads as: the nearest integer, with ties to even.
pub(super) fn rounded(rate: f64) -> i64 {
    // Floats from here on are whole, so the sum rounds. On x86-64, `round_ties_even` is a call, and slower by far.
    const WHOLE: f64 = 1.0 / f64::EPSILON;
    (if rate.abs() < WHOLE { (rate.abs() + WHOLE - WHOLE).copysign(rate) } else { rate }) as i64
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn rates_round_as_the_standard_library_does(quarters: i64, shift in 0..64, any: f64) {
        for rate in [(quarters >> shift) as f64 / 4.0, any] {
            assert_eq!(rounded(rate), rate.round_ties_even() as i64);
        }
    }
}
