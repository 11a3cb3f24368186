//! What one entity has of one effect: its stacks and its two timers.

use smol_str::SmolStr;

use super::{Effect, Stacks};
use crate::base::{Result, error};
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
        let (none, Application { source, scale, duration }) = (Stacks::default(), application);
        let stacks =
            present.map_or(&none, |present| &present.stacks).with(source, *scale, effect.definition.max_stacks)?;
        let duration = duration.map_or(Ok(effect.duration), |own| time::length("the duration", own))?;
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

    /// Checks the times that a save gives, which count from 0.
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

    /// A copy whose times are on another clock, which reads `to` when the present one reads `from`.
    pub fn moved(&self, from: u64, to: u64) -> Self {
        let [ends, next_tick] = self.times().map(|time| time.map_or(NEVER, |time| time - from + to));
        Self { ends, next_tick, stacks: self.stacks.clone() }
    }
}
