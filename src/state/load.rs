//! Replacing the state as a whole: loads, resets and rollbacks.
//!
//! A load is prepared from a clone of the state, with no lock held. Installing it under the lock then takes only as
//! long as catching up with what other threads wrote meanwhile.

use triomphe::Arc;

use super::log::Bases;
use super::report::Reporter;
use super::{Contents, Document, Journal, LoadReport, Replacement, State, parts};
use crate::base::{Cause, Result, Store, StoreSet};
use crate::storage::{Blank, Cell, Item, NameTable, Row};
use crate::stores::{AttributeDefinition, Entity, KeptEntry, QuantityDefinition, Sheet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoadMode {
    /// What the save does not mention returns to its default.
    #[default]
    Replace,
    /// What the save does not mention stays.
    Merge,
}

pub(crate) struct Load {
    pub document: Arc<Document>,
    pub(super) mode: LoadMode,
    /// The world as it was when the load began.
    pub(super) base: Contents,
    /// The save's values alone, under the world's own ids and current names.
    pub(super) incoming: State,
    /// The entries that found their place taken.
    pub(super) superseded: Vec<KeptEntry>,
    pub(super) reporter: Reporter,
    /// Whether a base had to be clamped, renamed or dropped.
    pub(super) has_adjusted_bases: bool,
    stores: StoreSet,
    /// The entities as the load leaves those of `base`. `None` if they are just the incoming ones, or are not loaded.
    combined: Option<NameTable<Entity>>,
}

impl Load {
    pub fn prepare(base: Contents, document: Arc<Document>, stores: StoreSet, mode: LoadMode) -> Result<Self> {
        let (incoming, superseded, reporter) = Default::default();
        let mut load = Self {
            document,
            mode,
            base,
            incoming,
            superseded,
            reporter,
            has_adjusted_bases: false,
            stores,
            combined: None,
        };
        if load.replaces_entities() {
            load.incoming.entities = load.base.state.entities.keys_only();
        }
        parts(stores).try_for_each(|part| part.prepare(&mut load))?;
        if !load.replaces_entities() && (stores.contains(Store::Ledger) || stores.contains(Store::Attributes)) {
            let (present, mut combined) = (&load.base.state.entities, load.base.state.entities.clone());
            let emptied = present.iter().filter(|_| mode == LoadMode::Replace);
            emptied
                .chain(load.incoming.entities.iter())
                .try_for_each(|entity| load.combine(entity, present, &mut combined))?;
            load.combined = Some(combined);
        }
        Ok(load)
    }

    /// The journal's [generation](Journal::generation) must be that at which `base` was cloned. Drop the load
    /// afterwards with no lock held.
    pub fn install(&mut self, journal: &mut Journal, cause: Cause) -> Result<LoadReport> {
        let (live, mut next) = (&journal.state.entities, journal.state.clone());
        parts(self.stores).try_for_each(|part| part.install(self, &mut next))?;
        let base = &self.base.state.entities;
        if self.replaces_entities() {
            std::mem::swap(&mut next.entities, &mut self.incoming.entities);
            next.entities.inherit_keys(base, live)?;
        } else if let Some(mut combined) = self.combined.take() {
            combined.inherit_keys(base, live)?;
            for pair in base.unshared_with(live) {
                match pair {
                    [Some(before), Some(now)] if before.key == now.key && is_unchanged(&before.value, &now.value) => {}
                    [Some(before), Some(now)] if before.key == now.key => self.combine(now, live, &mut combined)?,
                    _ => pair.into_iter().flatten().try_for_each(|entity| self.combine(entity, live, &mut combined))?,
                }
            }
            next.entities = combined;
        }
        let bases = match (self.mode, cause) {
            _ if !self.stores.contains(Store::Attributes) => Bases::Untouched,
            (LoadMode::Merge, _) if self.document.sheets[AttributeDefinition::ROW].cells.is_empty() => Bases::Untouched,
            (LoadMode::Replace, Cause::Load) => Bases::Loaded { are_adjusted: self.has_adjusted_bases },
            _ => Bases::Changed,
        };
        journal.replace(next, Replacement { stores: self.stores, notice: Some(cause), bases });
        Ok(LoadReport { game_version: self.document.game_version, ..std::mem::take(&mut self.reporter).finish() })
    }

    fn replaces_entities(&self) -> bool {
        self.mode == LoadMode::Replace && self.stores.contains(Store::Ledger) && self.stores.contains(Store::Attributes)
    }

    /// Gives the entity of this name, in `combined`, its values in `present` with the incoming ones laid over them.
    fn combine(
        &self,
        Item { name, .. }: &Item<Entity>,
        present: &NameTable<Entity>,
        combined: &mut NameTable<Entity>,
    ) -> Result<()> {
        let value_in =
            |entities: &NameTable<Entity>| entities.by_name(name.as_str()).map(|entity| entity.value.clone());
        let (mut entity, incoming) =
            (value_in(present).unwrap_or_default(), value_in(&self.incoming.entities).unwrap_or_default());
        for (row, store) in [(QuantityDefinition::ROW, Store::Ledger), (AttributeDefinition::ROW, Store::Attributes)] {
            match self.mode {
                _ if !self.stores.contains(store) => {}
                LoadMode::Replace => entity.rows[row] = incoming.rows[row].clone(),
                LoadMode::Merge => entity.rows[row] = overlaid(&entity.rows[row], &incoming.rows[row]),
            }
        }
        if self.stores.contains(Store::Attributes) && self.mode == LoadMode::Replace {
            entity.revision = incoming.revision;
        }
        // An entity whose bases were reset stays, or it would no longer count as dirty.
        let (index, is_blank) = (combined.intern(name)?, entity.is_blank() && entity.revision == 0);
        combined[index].value = entity;
        if is_blank {
            combined.release(index);
        }
        Ok(())
    }
}

fn is_unchanged(before: &Entity, now: &Entity) -> bool {
    before.revision == now.revision && before.rows.iter().zip(&now.rows).all(|(before, now)| before.is_shared_with(now))
}

fn overlaid(under: &Row, over: &Row) -> Row {
    if over.is_empty() {
        return under.clone();
    }
    if under.columns().all(|column| over.get(column).is_some()) {
        return over.clone();
    }
    let cells = over.zip(under).filter_map(|(column, over, under)| Some(Cell { column, bits: over.or(under)? }));
    Row::new(&Vec::from_iter(cells))
}

impl Journal {
    /// Returns to an earlier state of this same world.
    pub fn roll_back(&mut self, earlier: &State) -> Result<()> {
        let mut next = earlier.clone();
        next.entities.inherit_keys(&earlier.entities, &self.state.entities)?;
        next.flags.inherit_keys(&earlier.flags, &self.state.flags)?;
        self.replace(next, Replacement { stores: StoreSet::ALL, notice: Some(Cause::Rollback), bases: Bases::Changed });
        self.adopt_kept()
    }
}
