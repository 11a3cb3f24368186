//! The journal's changes for a server's message. They take values as they are, since the server has applied the rules.

use smol_str::SmolStr;
use triomphe::Arc;

use super::Journal;
use crate::base::names::digest;
use crate::base::{Cause, Key, Order, Ref, Result, StoreSet, Value, error};
use crate::state::{Document, Edit, Origin, effects};
use crate::storage::{Blank, Cell, Item, Row};
use crate::stores::{Active, AttributeDefinition, KEPT, KeptEffects, Number, QuantityDefinition, Running, Sheet, time};

const TAKEN: Origin = Origin::Write(Cause::Replicate);

impl Journal {
    /// Marks the commit as the server's, which a replica does not refuse and no load skips.
    pub fn begin_replicated(&mut self) {
        let (counters, unknown_sections) = (self.state.counters.clone(), self.state.unknown_sections.clone());
        self.log.others.push(Edit::Replicated { counters, unknown_sections });
        self.skipped = StoreSet::default();
    }

    /// Refuses effects whose times do not fit `now`, which [`Self::take_clock`] is about to be given.
    pub fn end_replicated(&mut self, now: u64) -> Result<()> {
        let roll = &self.state.effects;
        let is_too_far = |own: &Active| own.running.times().iter().flatten().any(|at| at - now > time::LONGEST);
        if roll.agenda().earliest() <= now
            || now < roll.now && roll.in_use().any(|bearer| bearer.value.iter().any(is_too_far))
        {
            return Err(error!(BadMessage, "an effect's time does not fit the clock"));
        }
        if self.state.kept_ids.iter().any(|ids| ids.len() > 0) {
            [QuantityDefinition::ROW, AttributeDefinition::ROW].into_iter().for_each(|row| self.list_kept_holders(row));
        }
        Ok(())
    }

    /// Frees the name of an entity that has nothing left, unless someone has its key. It must follow the commit.
    pub fn free_departed(&mut self, name: &str) {
        let blank = self.state.entities.by_name(name).filter(|entity| entity.value.is_blank()).map(Item::index);
        if let Some(index) = blank.filter(|_| self.state.effects.of(name).is_empty()) {
            self.free_entity(index, false);
        }
    }
}

/// The ledger and attributes.
impl Journal {
    pub fn take_cell(&mut self, row: usize, entity: Key, id: Key, bits: Option<u64>) -> Result<()> {
        fn take<D: Sheet>(journal: &mut Journal, entity: Key, id: Key, bits: u64) -> Result<()> {
            let rule = |_: &D, _| Ok(Some(D::Number::from_bits(bits)));
            journal.update(entity.into(), id.into(), Cause::Replicate, rule).map(drop)
        }
        match (bits, row) {
            (Some(bits), QuantityDefinition::ROW) => take::<QuantityDefinition>(self, entity, id, bits),
            (Some(bits), _) => take::<AttributeDefinition>(self, entity, id, bits),
            (None, _) => {
                let index = self.state.entities.find(entity.into())?.map(Item::index);
                index.into_iter().for_each(|index| self.put_in(row, index, id.index(), None, TAKEN));
                Ok(())
            }
        }
    }

    /// Gives the entity these cells, in any order, and no others. Returns its key.
    pub fn take_entity(&mut self, name: &str, rows: &[Vec<Cell>; 2]) -> Result<Key> {
        let held = self.state.entities.by_name(name).map(Item::index);
        let index = held.map_or_else(|| self.add_entity(Ref::Name(name)), Ok)?;
        for (row, cells) in rows.iter().enumerate() {
            if held.is_none() && cells.is_sorted_by(|a, b| a.column < b.column) {
                self.fill_row(row, index, cells);
                continue;
            }
            if held.is_some() {
                let mut columns = Vec::from_iter(cells.iter().map(|cell| u64::from(cell.column)));
                columns.sort_unstable();
                self.clear_except(row, index, &columns, TAKEN);
            }
            cells.iter().for_each(|cell| self.put_in(row, index, cell.column, Some(cell.bits), TAKEN));
        }
        Ok(self.state.entities[index].key)
    }

    /// Clears the entity's cells. `has_left` is false if it is still in view, and only had its values reset.
    pub fn empty_entity(&mut self, name: &str, has_left: bool) {
        let Some(index) = self.state.entities.by_name(name).map(Item::index) else { return };
        for row in [QuantityDefinition::ROW, AttributeDefinition::ROW] {
            self.clear_except(row, index, &[], if has_left { Origin::Withdrawal } else { TAKEN });
        }
    }

    /// The column for the values of an id that is not registered. [`Self::save_kept_ids`] must come first.
    pub fn kept_column(&mut self, row: usize, id: &SmolStr) -> Result<u32> {
        self.contents.state.kept_ids[row].intern(id).map(|index| index | KEPT)
    }

    /// For a row that is empty. It is built once, instead of growing by a cell at a time.
    fn fill_row(&mut self, row: usize, entity: u32, sorted: &[Cell]) {
        self.contents.state.entities[entity].value.rows[row] = Row::new(sorted);
        for &Cell { column, bits } in sorted {
            match row {
                QuantityDefinition::ROW => self.record::<QuantityDefinition>(entity, column, [None, Some(bits)], TAKEN),
                _ => self.record::<AttributeDefinition>(entity, column, [None, Some(bits)], TAKEN),
            }
        }
    }

    fn clear_except(&mut self, row: usize, entity: u32, sorted: &[u64], origin: Origin) {
        let columns = self.state.entities[entity].value.rows[row].columns();
        for column in Vec::from_iter(columns.filter(|&column| sorted.binary_search(&column.into()).is_err())) {
            self.put_in(row, entity, column, None, origin);
        }
    }

    fn put_in(&mut self, row: usize, entity: u32, column: u32, bits: Option<u64>, origin: Origin) {
        match row {
            QuantityDefinition::ROW => self.put::<QuantityDefinition>(entity, column, bits, origin),
            _ => self.put::<AttributeDefinition>(entity, column, bits, origin),
        }
    }

    /// Logs a sheet's kept ids as they are, so that later changes to them in this commit can be undone.
    pub fn save_kept_ids(&mut self, row: usize) {
        self.log.others.push(Edit::KeptIds { row, old: Box::new(self.state.kept_ids[row].clone()) });
    }

    /// Brings each kept id's list of entities up to date with this commit's cells.
    fn list_kept_holders(&mut self, row: usize) {
        let store = [QuantityDefinition::STORE, AttributeDefinition::STORE][row];
        let edits = self.log.cells.iter().filter(|edit| edit.store == store && edit.column & KEPT != 0);
        let mut edited = Vec::from_iter(edits.map(|edit| u64::from(edit.column) << 32 | u64::from(edit.owner)));
        edited.sort_unstable();
        if !edited.is_empty() {
            self.save_kept_ids(row);
        }
        for owners in edited.chunk_by(|a, b| a >> 32 == b >> 32) {
            let (state, column) = (&mut self.contents.state, (owners[0] >> 32) as u32);
            let holders = Arc::make_mut(&mut state.kept_ids[row][column & !KEPT].value);
            holders.extend(owners.iter().map(|&owner| state.entities[owner as u32].name.clone()));
            holders.order_by(Ord::cmp);
            holders.dedup();
            holders.retain(|name| {
                state.entities.by_name(name).is_some_and(|own| own.value.rows[row].get(column).is_some())
            });
            if holders.is_empty() {
                state.kept_ids[row].remove(column & !KEPT);
            }
        }
    }
}

/// The other stores.
impl Journal {
    /// A declared flag's value must have its kind.
    pub fn take_flag(&mut self, name: &str, value: &Value) -> Result<()> {
        if self.put_flag(&Ref::Name(name), value)? {
            self.log.cells.last_mut().into_iter().for_each(|edit| edit.origin = TAKEN);
            if let Some(default) =
                self.declaration(None, Ref::Name(name)).map(|declared| declared.value.default.clone())
            {
                self.log.read_unset_as(&default);
            }
        }
        Ok(())
    }

    /// A commit of its own, since the changes of one that moves the clock are told in the order of an advance.
    pub fn take_clock(&mut self, now: u64) {
        self.begin_replicated();
        self.set_time(now);
    }

    /// Gives the entity these effects and no others.
    pub fn take_effects(&mut self, entity: &SmolStr, taken: Vec<(u32, Running)>) -> Result<()> {
        let held = self.state.effects.bearers().by_name(entity).map(Item::index);
        let bearer = held.map_or_else(|| self.add_bearer(entity), Ok)?;
        let mut wanted = Vec::from_iter(taken.iter().map(|&(effect, _)| u64::from(effect)));
        wanted.order_by(Ord::cmp);
        for effect in Vec::from_iter(self.state.effects.of(entity).iter().map(|active| active.effect)) {
            if wanted.binary_search(&effect.into()).is_err() {
                self.put_effect(bearer, effect, None, Cause::Replicate);
            }
        }
        if taken.is_empty() {
            self.free_bearer(bearer);
        } else if self.state.entities.by_name(entity).is_none() {
            // So that its changes and queries carry a tag, as those of any entity with a value do.
            self.add_entity(Ref::Name(entity))?;
        }
        for (effect, running) in taken {
            if self.state.effects.find(entity, effect) != Some(&running) {
                let seed = effects::seed(self.definitions.effects.ids[effect].digest, digest(entity));
                self.put_effect(bearer, effect, Some(Active { effect, seed, running }), Cause::Replicate);
            }
        }
        Ok(())
    }

    pub fn clear_counters(&mut self) {
        let count = self.definitions.resources.ids.len();
        self.contents.state.counters = Arc::default();
        self.counters_mut().grow(count);
    }

    /// Replaces what [`kept_outside_rows`](crate::state::Contents::kept_outside_rows) gives.
    pub fn take_kept_outside_rows(&mut self, kept: Document) -> Result<()> {
        let mut effects = KeptEffects::new();
        for ((entity, id), running) in kept.effects.entries {
            effects.entry(id).or_default().insert(entity, running);
        }
        if effects != *self.state.effects.kept {
            self.edit_effects(|roll, _| roll.kept = Arc::new(effects));
        }
        self.counters_mut().kept = kept.consumption.entries;
        self.contents.state.unknown_sections = Arc::new(kept.unknown_sections);
        self.edit_displaced(std::mem::take);
        self.displace(kept.displaced)
    }
}
