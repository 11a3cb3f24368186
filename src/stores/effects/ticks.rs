//! Many periodic adds to one value, worked out at once with exactly the result of making them one by one.

use crate::base::{Result, error, limits};
use crate::storage::NEVER;
use crate::stores::{BaseWrite, QuantityDefinition, QuantityWrite, Range};

/// One add of one effect.
#[derive(Clone, Copy)]
pub(crate) struct Stream<N> {
    pub column: u32,
    pub next: u64,
    pub period: u64,
    pub amount: N,
}

impl<N> Stream<N> {
    fn ticks_until(&self, end: u64) -> u64 {
        end.checked_sub(self.next).map_or(0, |span| span / self.period + 1)
    }

    /// Moves on to its first tick after `end`.
    pub fn pass(&mut self, end: u64) {
        self.next += self.ticks_until(end) * self.period;
    }
}

/// What is left of [`limits::ADVANCE_STEPS`].
pub(crate) struct Budget(pub u64);

impl Budget {
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        let limit = limits::ADVANCE_STEPS;
        let refusal = || error!(Limit, "bounds make this advance take over {limit} steps; advance by shorter spans");
        self.0.checked_sub(steps as u64).map(|left| self.0 = left).ok_or_else(refusal)
    }
}

/// A value's bounds, with its kind of arithmetic.
pub(crate) trait Adder {
    type Number: Copy + PartialEq;

    /// One ordinary add.
    fn add(&self, value: Self::Number, amount: Self::Number) -> Self::Number;

    /// The value after each amount was added so many times, and whether any add moved it. `None` unless the order of
    /// the adds is sure to make no difference.
    fn leap(
        &self,
        value: Self::Number,
        adds: impl Iterator<Item = (Self::Number, u64)>,
    ) -> Option<(Self::Number, bool)>;

    /// Makes the streams' ticks up to and including `until`, in order of time and then of the streams. Returns the
    /// value, if it ever moved.
    ///
    /// It leaps over spans that double while they can and halve when they cannot, down to single ticks at a bound.
    fn run(
        &self,
        mut value: Self::Number,
        streams: &mut [Stream<Self::Number>],
        until: u64,
        budget: &mut Budget,
    ) -> Result<Option<Self::Number>> {
        let shortest = streams.iter().fold(NEVER, |shortest, stream| shortest.min(stream.period));
        let (mut stride, mut has_moved, mut lap) = (NEVER, false, None::<Lap<Self::Number>>);
        loop {
            let start = streams.iter().fold(NEVER, |start, stream| start.min(stream.next));
            if start > until {
                return Ok(has_moved.then_some(value));
            }
            budget.spend(streams.len())?;
            if let Some(Lap { length, .. }) = lap.take_if(|lap| lap.end == start).filter(|lap| lap.value == value) {
                streams.iter_mut().for_each(|stream| stream.next += (until - start) / length * length);
                continue;
            }
            let end = until.min(start.saturating_add(stride)).min(lap.map_or(NEVER, |lap| lap.end - 1));
            if end - start >= shortest {
                if let Some((new, moved)) =
                    self.leap(value, streams.iter().map(|own| (own.amount, own.ticks_until(end))))
                {
                    streams.iter_mut().for_each(|stream| stream.pass(end));
                    // A leap that a lap cut short says nothing for a longer stride.
                    (value, has_moved, stride) = (new, has_moved | moved, stride.max((end - start).saturating_mul(2)));
                } else if streams.iter().all(|stream| self.add(value, stream.amount) == value) {
                    streams.iter_mut().for_each(|stream| stream.pass(until));
                } else {
                    stride = (end - start) / 2;
                    lap = lap.or_else(|| Lap::starting(start, value, streams));
                }
                continue;
            }
            for stream in streams.iter_mut().filter(|stream| stream.next == start) {
                let new = self.add(value, stream.amount);
                (value, has_moved, stream.next) = (new, has_moved | (new != value), start + stream.period);
            }
            stride = stride.max(shortest);
        }
    }
}

/// A span after which the streams repeat. A value that ends one as it began will do so in every later one.
#[derive(Clone, Copy)]
struct Lap<N> {
    value: N,
    length: u64,
    end: u64,
}

impl<N> Lap<N> {
    fn starting(start: u64, value: N, streams: &[Stream<N>]) -> Option<Self> {
        let length = streams.iter().try_fold(1, |length: u64, stream| {
            // A tick that was set under a longer period is not yet part of the pattern.
            let is_regular = stream.next - start < stream.period;
            (length / common_divisor(length, stream.period)).checked_mul(stream.period).filter(|_| is_regular)
        })?;
        Some(Self { value, length, end: start.checked_add(length)? })
    }
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// How far whole steps can take a value down and up, in whatever order they come.
#[derive(Default)]
struct Reach {
    down: i128,
    up: i128,
}

impl Reach {
    fn with(self, step: i64, count: u64) -> Self {
        let moved = i128::from(step) * i128::from(count);
        Self { down: self.down.saturating_add(moved.min(0)), up: self.up.saturating_add(moved.max(0)) }
    }

    /// The lowest, the highest and the last position.
    fn around(&self, start: i64) -> Option<[i64; 3]> {
        let moved = |by: i128| by.saturating_add(start.into()).try_into().ok();
        Some([moved(self.down)?, moved(self.up)?, moved(self.down + self.up)?])
    }
}

impl Adder for QuantityDefinition {
    type Number = i64;

    fn add(&self, value: i64, amount: i64) -> i64 {
        QuantityWrite::Add(amount).apply(self, value).unwrap_or(value)
    }

    fn leap(&self, value: i64, adds: impl Iterator<Item = (i64, u64)>) -> Option<(i64, bool)> {
        let [low, high, last] =
            adds.fold(Reach::default(), |reach, (step, count)| reach.with(step, count)).around(value)?;
        (self.min.is_none_or(|min| low >= min) && self.max.is_none_or(|max| high <= max)).then_some((last, low != high))
    }
}

impl Adder for Range {
    type Number = f64;

    /// It saturates, since an error would stop the clock for good.
    fn add(&self, value: f64, amount: f64) -> f64 {
        let finite = Self { min: self.min.or(Some(f64::MIN)), max: self.max.or(Some(f64::MAX)) };
        BaseWrite::Add(amount).apply(value, finite).ok().flatten().unwrap_or(value)
    }

    /// Between two neighbouring powers of two, floats are evenly spaced. Adding an amount there always moves a value by
    /// the same whole number of spaces, rounding included.
    fn leap(&self, value: f64, adds: impl Iterator<Item = (f64, u64)>) -> Option<(f64, bool)> {
        const SPACES: i64 = 1 << (f64::MANTISSA_DIGITS - 1);
        let space = f64::from_bits(value.to_bits() & f64::INFINITY.to_bits()) * f64::EPSILON;
        let start = value.is_normal().then(|| (value / space) as i64)?;
        let (mut reach, mut has_tie, mut has_odd) = (Reach::default(), false, start % 2 != 0);
        for (amount, count) in adds.filter(|&(_, count)| count > 0) {
            let exact = amount / space;
            let step = exact.round_ties_even() as i64;
            (reach, has_tie, has_odd) =
                (reach.with(step, count), has_tie | (exact.fract().abs() == 0.5), has_odd | (step % 2 != 0));
        }
        // A tie rounds to the even neighbour, so its step is steady only while the value stays even.
        let ends @ [low, high, _] = reach.around(start).filter(|_| !(has_tie && has_odd))?;
        let between = if start > 0 { SPACES + 1..2 * SPACES } else { 1 - 2 * SPACES..-SPACES };
        let [lowest, highest, last] = ends.map(|position| position as f64 * space);
        let is_free = self.min.is_none_or(|min| lowest >= min) && self.max.is_none_or(|max| highest <= max);
        (is_free && between.contains(&low) && between.contains(&high)).then_some((last, low != high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    #[test]
    fn an_income_with_upkeep_takes_few_steps_above_a_floor() {
        let floored = QuantityDefinition { min: Some(0), ..QuantityDefinition::new("gold") };
        let stream = |period, amount| Stream { column: 0, next: period, period, amount };
        let run = |upkeep| {
            let mut streams = [stream(2_500_000, 5), stream(7_000_000, upkeep)];
            floored.run(50, &mut streams, 2_592_000_000_000, &mut Budget(2_000)).unwrap()
        };
        assert_eq!([-9, -14].map(run), [-9, -14].map(|upkeep| Some(50 + 5 * 1_036_800 + upkeep * 370_285)));
        assert!(run(-20).is_some_and(|gold| gold <= 15), "it stays at the floor");
    }

    #[test]
    fn ticks_that_cannot_be_collapsed_stop_at_the_budget() {
        let capped = QuantityDefinition { max: Some(10), ..QuantityDefinition::new("gold") };
        let stream = |period, amount| Stream { column: 0, next: period, period, amount };
        let run = |periods: [u64; 2]| {
            capped.run(0, &mut [stream(periods[0], 5), stream(periods[1], -1)], 1 << 40, &mut Budget(10_000))
        };
        assert!(run([1_000_000, 2_500_000]).is_ok(), "these repeat after five units");
        assert_eq!(run([1_000_003, 2_500_009]).unwrap_err().kind(), ErrorKind::Limit);
    }
}
