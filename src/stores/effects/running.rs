//! What one entity has of one effect: its stacks and its two timers.

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::Effect;
use crate::base::value::finite;
use crate::base::{Kind, Result, error, limits, names};
use crate::storage::NEVER;
use crate::stores::time;

/// What sets one application of an effect apart from another.
#[derive(Clone, Debug, PartialEq)]
pub struct Application {
    /// Whatever gave it, such as an item's id. It may be empty.
    pub source: SmolStr,
    /// Multiplies this stack's modifiers and adds.
    pub scale: f64,
    /// In place of the definition's.
    pub duration: Option<f64>,
}

impl Default for Application {
    fn default() -> Self {
        Self { source: SmolStr::default(), scale: 1.0, duration: None }
    }
}

/// Neighbouring stacks that are alike.
#[derive(Clone, PartialEq)]
pub(crate) struct Run {
    pub source: SmolStr,
    pub scale: f64,
    pub count: u32,
}

impl Run {
    pub fn new(source: &SmolStr, scale: f64, count: u32) -> Result<Self> {
        if !source.is_empty() {
            names::check_new(Kind::Effect, source).map_err(|error| error.within("the source"))?;
        }
        Ok(Self { source: source.clone(), scale: finite(scale).map_err(|error| error.within("the scale"))?, count })
    }

    /// A value as one of these stacks gives it.
    pub fn scaled(&self, value: f64) -> f64 {
        (value * self.scale).clamp(f64::MIN, f64::MAX) + 0.0
    }
}

/// Oldest first. No run is empty or like the one before it, so equal stacks have equal runs.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Stacks(SmallVec<[Run; 1]>);

impl Stacks {
    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|run| run.count).sum()
    }

    /// For stacks that come from a save.
    pub fn checked(runs: impl IntoIterator<Item = Result<Run>>) -> Result<Self> {
        let (mut stacks, mut count) = (Self::default(), 0);
        for run in runs {
            let run = run?;
            count += u64::from(run.count);
            if count > limits::EFFECT_STACKS.into() {
                return Err(error!(Limit, "it has more stacks than the limit of {}", limits::EFFECT_STACKS));
            }
            stacks.push(run);
        }
        if count == 0 { Err(error!(DamagedSave, "it has no stacks")) } else { Ok(stacks) }
    }

    /// Adds one stack. At the maximum it replaces the oldest of its source, or else the oldest.
    pub fn add(&mut self, stack: Run, max: u32) {
        if self.count() >= max {
            let replaced = self.0.iter().position(|run| run.source == stack.source).unwrap_or(0);
            self.0[replaced].count -= 1;
            self.keep_newest(max - 1);
        }
        self.push(stack);
    }

    pub fn keep_newest(&mut self, max: u32) {
        let mut excess = self.count().saturating_sub(max);
        for run in std::mem::take(&mut self.0) {
            let dropped = excess.min(run.count);
            excess -= dropped;
            self.push(Run { count: run.count - dropped, ..run });
        }
    }

    pub fn without_source(&self, source: &str) -> Self {
        let mut rest = Self::default();
        self.0.iter().filter(|run| run.source != source).for_each(|run| rest.push(run.clone()));
        rest
    }

    /// What all the stacks add to a base at one tick.
    pub fn total(&self, amount: f64) -> f64 {
        let add = |sum: f64, run: &Run| (sum + run.scaled(amount) * f64::from(run.count)).clamp(f64::MIN, f64::MAX);
        self.0.iter().fold(0.0, add)
    }

    /// The same for a quantity. Each stack's share is rounded, and with no scale it is exact.
    pub fn whole_total(&self, amount: i64) -> i64 {
        let share =
            |run: &Run| if run.scale == 1.0 { amount } else { run.scaled(amount as f64).round_ties_even() as i64 };
        let total: i128 = self.0.iter().map(|run| i128::from(share(run)) * i128::from(run.count)).sum();
        total.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    fn push(&mut self, run: Run) {
        match self.0.last_mut() {
            _ if run.count == 0 => {}
            Some(last) if last.source == run.source && last.scale == run.scale => last.count += run.count,
            _ => self.0.push(run),
        }
    }
}

/// Its times are in millionths, or [`NEVER`]. In a world they are on the world's clock, and in a save they count from
/// 0.
#[derive(Clone, PartialEq)]
pub(crate) struct Running {
    pub ends: u64,
    pub next_tick: u64,
    pub stacks: Stacks,
}

impl Running {
    /// What an application makes of what the entity has, if it has anything.
    pub fn applied(present: Option<&Self>, effect: &Effect, application: &Application, now: u64) -> Result<Self> {
        let stack = Run::new(&application.source, application.scale, 1)?;
        let duration = application.duration.map_or(Ok(effect.duration), |own| time::length("the duration", own))?;
        let mut stacks = present.map(|present| present.stacks.clone()).unwrap_or_default();
        stacks.add(stack, effect.definition.max_stacks);
        // The period goes on, or an effect that is renewed often enough would never tick.
        let mut running = Self { ends: now.saturating_add(duration), next_tick: NEVER, stacks };
        running.keep_ticking(present.map_or(NEVER, |present| present.next_tick), effect, now);
        Ok(running)
    }

    /// Takes `next_tick`, unless the definition has gained or lost its period since that was set.
    pub fn keep_ticking(&mut self, next_tick: u64, effect: &Effect, now: u64) {
        let is_current = next_tick != NEVER && effect.period != NEVER;
        self.next_tick = if is_current { next_tick } else { now.saturating_add(effect.period) };
    }

    /// For one that comes from a save.
    pub fn checked(ends: Option<u64>, next_tick: Option<u64>, stacks: Stacks) -> Result<Self> {
        if let Some(time) = [ends, next_tick].into_iter().flatten().find(|time| !(1..=time::LONGEST).contains(time)) {
            return Err(error!(DamagedSave, "a time of {time} millionths is out of range"));
        }
        Ok(Self { ends: ends.unwrap_or(NEVER), next_tick: next_tick.unwrap_or(NEVER), stacks })
    }

    /// Its end and its next tick, as far as it has them.
    pub fn times(&self) -> [Option<u64>; 2] {
        [self.ends, self.next_tick].map(|time| (time != NEVER).then_some(time))
    }

    /// The same, on a clock that reads `to` when its own reads `from`.
    pub fn moved(&self, from: u64, to: u64) -> Self {
        let [ends, next_tick] = self.times().map(|time| time.map_or(NEVER, |time| time - from + to));
        Self { ends, next_tick, stacks: self.stacks.clone() }
    }
}
