//! The resources and their counters.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::smoothing::rounded;
use super::{ConsumptionSettings, Smoothing, TickFraction};
use crate::base::Kind;
use crate::storage::Definition;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResourceDefinition {
    pub id: SmolStr,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: Vec<SmolStr>,
}

impl ResourceDefinition {
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), former_ids: Vec::new() }
    }
}

impl Definition for ResourceDefinition {
    const KIND: Kind = Kind::Resource;

    fn id(&self) -> &SmolStr {
        &self.id
    }

    fn id_mut(&mut self) -> &mut SmolStr {
        &mut self.id
    }

    fn former_ids(&self) -> &[SmolStr] {
        &self.former_ids
    }
}

/// All the state of one resource.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counter {
    /// What was added since the last update.
    pub accumulator: i64,
    pub smoothed: f64,
    /// Whether the resource has had its first update.
    pub started: bool,
}

impl Counter {
    /// The consumption per day.
    pub fn rate(&self) -> i64 {
        rounded(self.smoothed)
    }
}

/// The store's state: all that is saved, hashed and rolled back. An array for each field, so an update vectorises.
#[derive(Clone, Default)]
pub(crate) struct Counters {
    accumulators: Vec<i64>,
    smoothed: Vec<f64>,
    started: Vec<bool>,
    /// True only if `started` has no false in it, which spares an update the search for one.
    all_started: bool,
    pub phase: u32,
    /// The ticks that the accumulators cover, unless those are the ticks since the last scheduled update.
    pub covered: Option<u32>,
    pub fraction: Option<TickFraction>,
    /// Loaded counters whose folded id is not registered.
    pub kept: BTreeMap<SmolStr, Counter>,
}

impl Counters {
    pub fn get(&self, index: u32) -> Counter {
        let at = index as usize;
        Counter { accumulator: self.accumulators[at], smoothed: self.smoothed[at], started: self.started[at] }
    }

    pub fn put(&mut self, index: u32, counter: Counter) {
        let at = index as usize;
        (self.accumulators[at], self.smoothed[at], self.started[at]) =
            (counter.accumulator, counter.smoothed, counter.started);
        self.all_started &= counter.started;
    }

    pub fn len(&self) -> usize {
        self.smoothed.len()
    }

    /// Adds default counters until there are `count`.
    pub fn grow(&mut self, count: usize) {
        self.accumulators.resize(count, 0);
        self.smoothed.resize(count, 0.0);
        self.started.resize(count, false);
        self.all_started = false;
    }

    /// Adds to the first accumulators, saturating.
    pub fn add_all(&mut self, amounts: &[i32]) {
        for (sum, &amount) in self.accumulators.iter_mut().zip(amounts) {
            *sum = sum.saturating_add(amount.into());
        }
    }

    pub fn add(&mut self, index: u32, amount: i64) {
        let sum = &mut self.accumulators[index as usize];
        *sum = sum.saturating_add(amount);
    }

    /// Fills as much of each array as there are resources, saturating.
    pub fn read_all(&self, accumulators: &mut [i32], rates: &mut [i32]) {
        let narrow = |wide: i64| wide.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        accumulators.iter_mut().zip(&self.accumulators).for_each(|(out, &sum)| *out = narrow(sum));
        rates.iter_mut().zip(&self.smoothed).for_each(|(out, &rate)| *out = narrow(rounded(rate)));
    }

    pub fn update(&mut self, settings: &ConsumptionSettings) {
        let Counters { accumulators, smoothed, started, all_started, .. } = self;
        if !std::mem::replace(all_started, true) {
            settings.start(accumulators, smoothed, started);
        }
        settings.update(accumulators, smoothed);
        self.cover(settings, 0);
    }

    /// Returns how many updates fell due.
    pub fn advance(&mut self, settings: &ConsumptionSettings, ticks: u64) -> u64 {
        let Counters { accumulators, smoothed, started, phase, covered, .. } = self;
        let before = covered.unwrap_or_else(|| settings.ticks_since_update(*phase));
        let span = ticks.saturating_add(before.into());
        let (due, next_phase) = settings.schedule(*phase, ticks);
        *phase = next_phase;
        if due > 0 {
            settings.catch_up(due, span, accumulators, smoothed, started);
        }
        self.cover(settings, if due > 0 { 0 } else { span.try_into().unwrap_or(u32::MAX) });
        due
    }

    /// The whole ticks in a span, at this length of day. The rest is carried to the next call.
    pub fn ticks_in(&mut self, settings: &ConsumptionSettings, span: u64, day: u64) -> u64 {
        let (ticks, rest) = TickFraction::ticks(self.fraction, span, day, settings.ticks_per_day);
        self.fraction = rest;
        ticks
    }

    /// Notes how many ticks the accumulators cover. The classic rule has no use for that, so its saves go without.
    fn cover(&mut self, settings: &ConsumptionSettings, ticks: u32) {
        let is_usual = ticks == settings.ticks_since_update(self.phase);
        self.covered = (!is_usual && settings.rule == Smoothing::Accurate).then_some(ticks);
    }
}
