//! The places where the state differs from an earlier clone. Memory that the two share is not read.

use triomphe::Arc;

use crate::base::Value;
use crate::base::limits::FEED_BACKLOG;
use crate::replication::definitions::{DEFINED, fingerprint, indexes};
use crate::replication::place::{KEPT_ASIDE, PHASE, Place, Table, VISIBILITY, WHOLE, definition, place, value};
use crate::state::{Contents, Displaced, Section, State, UnknownSections};
use crate::storage::{Item, NameTable};
use crate::stores::{Borne, Counter, Counters, Entity, KeptEffects};

/// All but the entities, as they were when a feed last asked.
pub(super) struct Baseline {
    /// For each of [`DEFINED`], by index.
    fingerprints: [Vec<u32>; DEFINED.len()],
    flags: NameTable<Value>,
    sections: NameTable<Section>,
    bearers: NameTable<Borne>,
    counters: Arc<Counters>,
    kept_aside: (Arc<Displaced>, Arc<UnknownSections>, Arc<KeptEffects>),
}

impl Baseline {
    pub fn new(contents: &Contents) -> Self {
        let state = &contents.state;
        let mut baseline = Self {
            fingerprints: Default::default(),
            flags: state.flags.clone(),
            sections: state.sections.clone(),
            bearers: state.effects.bearers().clone(),
            counters: state.counters.clone(),
            kept_aside: (state.displaced.clone(), state.unknown_sections.clone(), state.effects.kept.clone()),
        };
        baseline.catch_up_definitions(contents, &mut Vec::new());
        baseline
    }

    /// Lists the places that differ from `contents`, and then makes that the baseline.
    pub fn catch_up(&mut self, contents: &Contents, is_redefined: bool, out: &mut Vec<Place>) {
        let state = &contents.state;
        if is_redefined {
            self.catch_up_definitions(contents, out);
        }
        if items(Table::Flags, &self.flags, &state.flags, out, flag) {
            self.flags = state.flags.clone();
        }
        if items(Table::Sections, &self.sections, &state.sections, out, section) {
            self.sections = state.sections.clone();
        }
        if items(Table::Bearers, &self.bearers, state.effects.bearers(), out, effects) {
            self.bearers = state.effects.bearers().clone();
        }
        if !Arc::ptr_eq(&self.counters, &state.counters) {
            counters(&self.counters, &state.counters, out);
            self.counters = state.counters.clone();
        }
        let (displaced, unknown, effects) = &self.kept_aside;
        if !(Arc::ptr_eq(displaced, &state.displaced)
            && Arc::ptr_eq(unknown, &state.unknown_sections)
            && Arc::ptr_eq(effects, &state.effects.kept))
        {
            out.push(KEPT_ASIDE);
            self.kept_aside = (state.displaced.clone(), state.unknown_sections.clone(), state.effects.kept.clone());
        }
    }

    fn catch_up_definitions(&mut self, Contents { definitions, .. }: &Contents, out: &mut Vec<Place>) {
        for (store, known) in DEFINED.into_iter().zip(&mut self.fingerprints) {
            let old = std::mem::take(known);
            for index in indexes(definitions, store) {
                known.push(fingerprint(definitions, store, index));
                if old.get(index as usize) != known.last() {
                    out.push(definition(store, index));
                }
            }
        }
    }
}

pub(super) fn entities(old: &NameTable<Entity>, new: &NameTable<Entity>, out: &mut Vec<Place>) {
    items(Table::Entities, old, new, out, |old, new, part| {
        for (row, (old, new)) in old.rows.iter().zip(&new.rows).enumerate() {
            if !old.is_shared_with(new) {
                for (column, _, now) in old.zip(new).filter(|(_, old, new)| old != new) {
                    part(value(row, column));
                    if now.is_none() {
                        part(VISIBILITY);
                    }
                }
            }
        }
    });
}

/// Whether each column of kept values still stands for the id that it did. Otherwise equal rows may differ.
pub(super) fn keeps_kept_ids(old: &State, new: &State) -> bool {
    let mut tables = old.kept_ids.iter().zip(&new.kept_ids);
    tables.all(|(old, new)| old.iter().all(|id| new.get(id.index()).is_none_or(|now| now.name == id.name)))
}

/// Lists the places in which two tables differ, and returns whether they have any memory that they do not share.
/// `values` gives the parts in which two versions of an item differ. It stops once the list is too long for a feed.
fn items<T: Clone>(
    table: Table,
    old: &NameTable<T>,
    new: &NameTable<T>,
    out: &mut Vec<Place>,
    values: fn(&T, &T, &mut dyn FnMut(u64)),
) -> bool {
    let mut is_unshared = false;
    for pair in old.unshared_with(new) {
        is_unshared = true;
        match pair {
            _ if out.len() > 2 * FEED_BACKLOG => break,
            [Some(old), Some(new)] if old.name == new.name => {
                values(&old.value, &new.value, &mut |part| out.push(place(table, new.index(), part)));
            }
            [old, new] => out.extend(old.or(new).map(Item::index).map(|index| place(table, index, WHOLE))),
        }
    }
    is_unshared
}

fn flag(old: &Value, new: &Value, part: &mut dyn FnMut(u64)) {
    if old != new {
        part(value(0, 0));
    }
}

fn section(old: &Section, new: &Section, part: &mut dyn FnMut(u64)) {
    if old.words != new.words {
        part(value(0, 0));
    }
}

fn effects(old: &Borne, new: &Borne, part: &mut dyn FnMut(u64)) {
    for (own, other) in [(old, new), (new, old)] {
        for (position, active) in own.iter().enumerate() {
            // An effect is usually at the same position in both lists, so that one is tried first.
            let twin = other.get(position).into_iter().chain(other).find(|twin| twin.effect == active.effect);
            if twin.is_none_or(|twin| twin.running != active.running) {
                part(value(0, active.effect));
            }
        }
    }
}

fn counters(old: &Counters, new: &Counters, out: &mut Vec<Place>) {
    for index in 0..new.len() as u32 {
        if new.get(index) != if (index as usize) < old.len() { old.get(index) } else { Counter::default() } {
            out.push(place(Table::Counters, index, WHOLE));
        }
    }
    if (old.phase, old.covered, old.fraction) != (new.phase, new.covered, new.fraction) {
        out.push(PHASE);
    }
    if old.kept != new.kept {
        out.push(KEPT_ASIDE);
    }
}
