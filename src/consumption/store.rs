//! The resources and their counters.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::smoothing::rounded;
use super::{ConsumptionSettings, Smoothing};
use crate::key::Kind;
use crate::storage::{Catalog, Definition};
use crate::{Key, Result};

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
#[derive(Default)]
pub(crate) struct Counters {
    pub(super) accumulators: Vec<i64>,
    pub(super) smoothed: Vec<f64>,
    pub(super) started: Vec<bool>,
    /// True only if `started` has no false in it, which spares an update the search for one.
    all_started: bool,
    pub phase: u32,
    /// The ticks that the accumulators cover, unless those are the ticks since the last scheduled update.
    pub covered: Option<u32>,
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

    /// Reuses this one's memory.
    pub fn copy_from(&mut self, source: &Self) {
        self.accumulators.clone_from(&source.accumulators);
        self.smoothed.clone_from(&source.smoothed);
        self.started.clone_from(&source.started);
        self.all_started = false;
        self.kept.clone_from(&source.kept);
        self.phase = source.phase;
        self.covered = source.covered;
    }

    /// The counters that are not in their default state, kept ones included. `ids` are the catalog's.
    pub fn entries<'a>(&'a self, ids: &'a [SmolStr]) -> impl Iterator<Item = (&'a SmolStr, Counter)> {
        let live = ids.iter().zip((0..).map(|index| self.get(index)));
        live.chain(self.kept.iter().map(|(id, &counter)| (id, counter)))
            .filter(|(_, counter)| *counter != Counter::default())
    }
}

#[derive(Default)]
pub(crate) struct ConsumptionStore {
    pub catalog: Catalog<ResourceDefinition>,
    pub settings: ConsumptionSettings,
    pub counters: Counters,
}

impl ConsumptionStore {
    pub fn define(&mut self, definition: ResourceDefinition) -> Result<Key> {
        let index = self.catalog.register(definition)?;
        self.fit();
        self.adopt(index);
        Ok(self.catalog.ids.key(index))
    }

    /// Gives every resource a counter, and brings back the kept ones that the catalog now claims.
    pub fn adopt_all(&mut self) {
        self.fit();
        if !self.counters.kept.is_empty() {
            (0..self.catalog.len()).for_each(|index| self.adopt(index));
        }
    }

    fn fit(&mut self) {
        let count = self.catalog.len() as usize;
        self.counters.accumulators.resize(count, 0);
        self.counters.smoothed.resize(count, 0.0);
        self.counters.started.resize(count, false);
        self.counters.all_started = false;
    }

    fn adopt(&mut self, index: u32) {
        for id in self.catalog.claimed_ids(index) {
            if let Some(kept) = self.counters.kept.remove(&id)
                && self.counters.get(index) == Counter::default()
            {
                self.counters.put(index, kept);
            }
        }
    }

    pub fn clear(&mut self) {
        self.counters = Counters::default();
        self.fit();
    }

    pub(super) fn update(&mut self) {
        let Counters { accumulators, smoothed, started, all_started, .. } = &mut self.counters;
        if !std::mem::replace(all_started, true) {
            self.settings.start(accumulators, smoothed, started);
        }
        self.settings.update(accumulators, smoothed);
        self.cover(0);
    }

    /// Returns how many updates fell due.
    pub(super) fn advance(&mut self, ticks: u64) -> u64 {
        let Counters { accumulators, smoothed, started, phase, covered, .. } = &mut self.counters;
        let before = covered.unwrap_or_else(|| self.settings.ticks_since_update(*phase));
        let span = ticks.saturating_add(before.into());
        let (due, next_phase) = self.settings.schedule(*phase, ticks);
        *phase = next_phase;
        if due > 0 {
            self.settings.catch_up(due, span, accumulators, smoothed, started);
        }
        self.cover(if due > 0 { 0 } else { span.try_into().unwrap_or(u32::MAX) });
        due
    }

    /// The classic rule has no use for the count, so its saves go without.
    fn cover(&mut self, ticks: u32) {
        let is_usual = ticks == self.settings.ticks_since_update(self.counters.phase);
        self.counters.covered = (!is_usual && self.settings.rule == Smoothing::Accurate).then_some(ticks);
    }
}
