//! Consumption: its writes, and its part of a save.

use foldhash::HashSet;
use smol_str::SmolStr;
use triomphe::Arc;

use super::log::Bases;
use super::{Contents, Document, IdFilter, Journal, Load, LoadMode, NoteKind, Part, Replacement, State, hash};
use crate::base::names::digest;
use crate::base::{Cause, Key, Order, Result, Store};
use crate::stores::{ConsumptionSettings, Counter, Counters, Definitions, KeptEntry, Registered, ResourceDefinition};

impl Journal {
    /// Registers a resource, and brings back the kept counter that it claims.
    pub fn define_resource(&mut self, definition: ResourceDefinition) -> Result<Key> {
        let index = self.define(|all| definition.register(all))?;
        let displaced = self.edit_counters(|counters, definitions| adopt(counters, definitions, [index]));
        self.displace(displaced)?;
        Ok(self.definitions.resources.ids[index].key)
    }

    /// For the game's own adds and updates, each of which is a commit of its own.
    pub fn count<R: Default>(&mut self, arithmetic: impl FnOnce(&mut Counters, &ConsumptionSettings) -> R) -> R {
        // Arithmetic cannot be undone, so a replica only logs the attempt, for its commit to be refused.
        if self.is_replica {
            return self.edit_counters(|_, _| R::default());
        }
        let settings = self.definitions.consumption;
        if self.skips(Store::Consumption) { R::default() } else { arithmetic(self.counters_mut(), &settings) }
    }

    /// Loads counters by position. Resources past the end of the list return to zero.
    pub fn load_counters(&mut self, loaded: impl Iterator<Item = Counter>) {
        let mut counters = Counters::default();
        counters.grow(self.definitions.resources.ids.len());
        (0..).zip(loaded).for_each(|(index, counter)| counters.put(index, counter));
        let (stores, notice) = (Store::Consumption.into(), Some(Cause::Load));
        let next = State { counters: Arc::new(counters), ..self.state.clone() };
        self.replace(next, Replacement { stores, notice, bases: Bases::Untouched });
    }
}

/// Gives every resource a counter, and these resources the kept counters that they claim. Returns those superseded.
fn adopt(counters: &mut Counters, definitions: &Definitions, indexes: impl IntoIterator<Item = u32>) -> Vec<KeptEntry> {
    counters.grow(definitions.resources.ids.len());
    let mut displaced = Vec::new();
    for index in indexes {
        for id in definitions.resources.claimed_ids(index) {
            match counters.kept.remove(&id) {
                Some(kept) if counters.get(index) == Counter::default() => counters.put(index, kept),
                kept => displaced.extend(kept.map(|kept| superseded(&id, kept))),
            }
        }
    }
    displaced
}

fn superseded(id: &SmolStr, Counter { accumulator, smoothed, started }: Counter) -> KeptEntry {
    let fields = format!(r#"{{"accumulator":{accumulator},"smoothed":{smoothed:?},"started":{started}}}"#);
    KeptEntry::displaced(Store::Consumption, "".into(), id.clone(), fields.as_str().into(), None)
}

/// The counters that are not in their default state, kept ones included, by folded id.
fn entries(Contents { state, definitions }: &Contents) -> impl Iterator<Item = (&SmolStr, Counter)> {
    let live = definitions.resources.ids.iter().map(|id| (&id.name, state.counters.get(id.index())));
    let kept = state.counters.kept.iter().map(|(id, &counter)| (id, counter));
    live.chain(kept).filter(|(_, counter)| *counter != Counter::default())
}

pub(super) struct ConsumptionPart;

impl Part for ConsumptionPart {
    fn store(&self) -> Store {
        Store::Consumption
    }

    fn hash(&self, contents: &Contents) -> u64 {
        let counters = entries(contents).map(|(id, counter)| {
            let seed = hash::seed(Store::Consumption, digest(id)).wrapping_add(counter.started.into());
            hash::entry(seed, [counter.accumulator.cast_unsigned(), counter.smoothed.to_bits()])
        });
        let Counters { phase, covered, fraction, .. } = *contents.state.counters;
        let term = |kind, words| hash::entry(hash::seed(Store::Consumption, kind), words);
        hash::total(counters)
            .wrapping_add(term(0, [phase.into(), 0]))
            .wrapping_add(covered.map_or(0, |ticks| term(0, [ticks.into(), 1])))
            .wrapping_add(fraction.map_or(0, |own| term(1, [own.part, own.whole])))
    }

    fn save(&self, contents: &Contents, document: &mut Document) {
        let (saved, counters) = (&mut document.consumption, &contents.state.counters);
        saved.entries.extend(entries(contents).map(|(id, counter)| (id.clone(), counter)));
        (saved.tick_phase, saved.covered_ticks) = (Some(counters.phase), counters.covered);
        saved.tick_fraction = counters.fraction;
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        let (saved, catalog) = (&load.document.consumption, &load.base.definitions.resources);
        if load.mode == LoadMode::Replace {
            next.counters = Arc::default();
        }
        let counters = Arc::make_mut(&mut next.counters);
        counters.grow(catalog.ids.len());
        counters.phase = saved.tick_phase.unwrap_or(counters.phase);
        counters.covered = saved.covered_ticks.or(counters.covered.filter(|_| saved.tick_phase.is_none()));
        counters.fraction = saved.tick_fraction.or(counters.fraction.filter(|_| saved.tick_phase.is_none()));

        let mut entries: Vec<_> = saved.entries.iter().map(|(id, &counter)| (catalog.claim(id), id, counter)).collect();
        entries.order_by_key(|(claim, ..)| claim.map(|claim| claim.rank));
        let mut taken = HashSet::default();
        for (claim, id, counter) in entries {
            let Some(claim) = claim else {
                load.reporter.note(NoteKind::KeptAside, Store::Consumption, id);
                counters.kept.insert(id.clone(), counter);
                continue;
            };
            if load.reporter.placed(Store::Consumption, taken.insert(claim.index), (claim.rank > 0).then_some(id)) {
                counters.put(claim.index, counter);
            } else {
                load.superseded.push(superseded(id, counter));
            }
        }
        Ok(())
    }

    fn adopt(&self, journal: &mut Journal) -> Result<()> {
        let (counters, catalog) = (&journal.state.counters, &journal.definitions.resources);
        let claimed: Vec<_> =
            counters.kept.keys().filter_map(|id| catalog.claim(id)).map(|claim| claim.index).collect();
        if counters.len() < catalog.ids.len() || !claimed.is_empty() {
            let displaced = journal.edit_counters(|counters, definitions| adopt(counters, definitions, claimed));
            journal.displace(displaced)?;
        }
        Ok(())
    }

    fn kept(&self, contents: &Contents, is_wanted: IdFilter) -> Vec<KeptEntry> {
        let kept = contents.state.counters.kept.iter().filter(|(id, _)| is_wanted(id));
        kept.map(|(id, &counter)| superseded(id, counter).unregistered()).collect()
    }

    fn purge(&self, journal: &mut Journal, is_wanted: IdFilter) {
        // The edit cannot be undone, so a replica only logs the attempt, for its commit to be refused.
        let is_replica = journal.is_replica;
        journal.edit_counters(|counters, _| counters.kept.retain(|id, _| is_replica || !is_wanted(id)));
    }
}
