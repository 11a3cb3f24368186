//! A copy of a world's state, taken under the lock, and the way back from it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Renames, UnknownSections};
use crate::consumption::Counters;
use crate::storage::{Cells, RosterImage};
use crate::world::State;
use crate::{Result, Store, Value, World};

pub(super) struct Image {
    pub world: World,
    /// Orders captures across the process, so that an earlier one never overwrites a later one's file.
    pub sequence: u64,
    pub contents: Contents,
}

#[derive(Default)]
pub(super) struct Contents {
    pub game_version: i64,
    pub entities: RosterImage,
    pub quantity_ids: RosterImage,
    pub quantities: Cells<i64>,
    pub flag_keys: RosterImage,
    pub flags: Vec<Value>,
    pub resource_ids: RosterImage,
    pub counters: Counters,
    pub attribute_ids: RosterImage,
    pub bases: Cells<f64>,
    attribute_revision: u64,
    pub unknown_sections: UnknownSections,
    pub entity_renames: Renames,
    pub flag_renames: Renames,
    /// Each child and its parent. Only a rollback reads them.
    parents: Vec<(u32, u32)>,
}

impl Image {
    pub fn of(world: World, scope: Store) -> Result<Self> {
        Ok(Self::new(world, &*world.lock_delivered()?, scope))
    }

    pub fn new(world: World, state: &State, scope: Store) -> Self {
        let mut image = Self { world, sequence: 0, contents: Contents::default() };
        image.capture(state, scope);
        image
    }

    /// Reuses the memory of the last capture.
    pub fn capture(&mut self, state: &State, scope: Store) {
        static SEQUENCE: AtomicU64 = AtomicU64::new(1);
        let copy = &mut self.contents;
        self.sequence = SEQUENCE.fetch_add(1, Relaxed);
        copy.game_version = state.game_version;
        (copy.entity_renames, copy.flag_renames) = (state.entity_renames.clone(), state.flag_renames.clone());
        if scope.covers(Store::Ledger) {
            state.entities.capture(&mut copy.entities);
            state.ledger.catalog.ids.capture(&mut copy.quantity_ids);
            copy.quantities.copy_from(&state.ledger.cells);
        }
        if scope.covers(Store::Flags) {
            state.flags.keys.capture(&mut copy.flag_keys);
            copy.flags.clone_from(&state.flags.values);
        }
        if scope.covers(Store::Consumption) {
            state.consumption.catalog.ids.capture(&mut copy.resource_ids);
            copy.counters.copy_from(&state.consumption.counters);
        }
        if scope.covers(Store::Attributes) {
            state.entities.capture(&mut copy.entities);
            state.attributes.sheet.catalog.ids.capture(&mut copy.attribute_ids);
            copy.bases.copy_from(&state.attributes.sheet.cells);
            copy.attribute_revision = state.attributes.dirt.revision;
        }
        if scope == Store::World {
            copy.unknown_sections.clone_from(&state.unknown_sections);
            copy.parents.clear();
            copy.parents.extend(state.attributes.wiring.parents());
        }
    }

    /// Tells the world, if it still exists, which bases the latest save holds.
    pub fn mark_saved(&self, scope: Store) {
        if let (true, Ok(mut state)) = (scope.covers(Store::Attributes), self.world.lock()) {
            state.attributes.dirt.saved = self.contents.attribute_revision;
        }
    }
}

impl State {
    /// `copy` must be a whole capture of this same world.
    pub(super) fn restore(&mut self, copy: &Contents) -> Result<()> {
        let names_differ = !self.entities.matches(&copy.entities) || !self.flags.keys.matches(&copy.flag_keys);
        let moved_entities = self.entities.readmit(&copy.entities)?;
        let moved_flags = self.flags.keys.readmit(&copy.flag_keys)?;

        self.ledger.restore(&copy.quantities, &moved_entities);
        self.attributes.sheet.restore(&copy.bases, &moved_entities);
        self.attributes.dirt.mark_all();
        self.flags.restore(&copy.flags, &moved_flags);
        self.consumption.counters.copy_from(&copy.counters);
        self.consumption.adopt_all();
        self.unknown_sections.clone_from(&copy.unknown_sections);
        self.restore_parents(&copy.parents, &moved_entities);
        if names_differ {
            self.sweep();
        }
        Ok(())
    }

    /// `moves` are the old and new indexes of entities that were freed since, in order of the old.
    fn restore_parents(&mut self, parents: &[(u32, u32)], moves: &[(u32, u32)]) {
        let present = |old| moves.binary_search_by_key(&old, |&(from, _)| from).map_or(old, |at| moves[at].1);
        self.attributes.wiring.clear_parents();
        for &(child, parent) in parents {
            let (child, parent) = (present(child), present(parent));
            self.entities.pin(child);
            self.entities.pin(parent);
            self.attributes.wiring.set_parent(child, Some(parent));
        }
    }
}
