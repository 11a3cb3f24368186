//! Time in the game's own unit. It is held in whole millionths, so that spans add up exactly.

use crate::base::{Result, error, limits};
use crate::storage::NEVER;

const PER_UNIT: f64 = 1e6;
/// [`limits::TIME`] in millionths.
pub(crate) const LONGEST: u64 = limits::TIME * PER_UNIT as u64;

/// Checks a time in units, and rounds it to millionths. `noun` says in an error what the time is.
pub(crate) fn millionths(noun: &str, time: f64) -> Result<u64> {
    if !time.is_finite() || time < 0.0 {
        return Err(error!(InvalidArgument, "{noun} is {time:?}; it must be finite, and not negative"));
    }
    if time > limits::TIME as f64 {
        return Err(error!(Limit, "{noun} is {time:?}; the limit is {}", limits::TIME));
    }
    Ok((time * PER_UNIT).round() as u64)
}

/// Like [`millionths`], for a duration or a period, which cannot be 0.
pub(crate) fn length(noun: &str, time: f64) -> Result<u64> {
    match millionths(noun, time)? {
        0 => Err(error!(InvalidArgument, "{noun} is {time:?}; it must be at least a millionth")),
        length => Ok(length),
    }
}

pub(crate) fn units(millionths: u64) -> f64 {
    if millionths == NEVER { f64::INFINITY } else { millionths as f64 / PER_UNIT }
}

/// The part of a consumption tick that the clock has run up: `part ÷ whole`, where `whole` is the length of a day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TickFraction {
    pub part: u64,
    pub whole: u64,
}

impl TickFraction {
    /// Checks a fraction that a save gives.
    pub fn checked([part, whole]: [u64; 2]) -> Result<Self> {
        if part == 0 || part >= whole || whole > LONGEST {
            return Err(error!(DamagedSave, "{part} in {whole} is not a part of a tick"));
        }
        Ok(Self { part, whole })
    }

    /// The whole ticks in `elapsed` and `carried` together, and what is left of them.
    pub fn ticks(carried: Option<Self>, elapsed: u64, day: u64, ticks_per_day: u32) -> (u64, Option<Self>) {
        let whole = u128::from(day);
        let carried = carried.map_or(0, |carried| u128::from(carried.part) * whole / u128::from(carried.whole));
        let total = u128::from(elapsed) * u128::from(ticks_per_day) + carried;
        let part = (total % whole) as u64;
        ((total / whole).try_into().unwrap_or(u64::MAX), (part > 0).then_some(Self { part, whole: day }))
    }
}
