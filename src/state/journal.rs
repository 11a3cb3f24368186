//! The one place where state changes. Each change is recorded as it is made, and later committed or undone.

mod effects;
mod replicated;

use std::mem::replace;
use std::ops::Deref;

use smol_str::SmolStr;
use triomphe::Arc;

use super::dirtiness::Dirtiness;
use super::effects::seed as effect_seed;
use super::log::ValueKind;
use super::{CellEdit, Contents, Displaced, Edit, EffectEdit, Log, Origin, Replacement, Section, State, read};
use crate::base::{Cause, Key, Ref, Result, Store, StoreSet, Value};
use crate::storage::{Blank, Item, Row};
use crate::stores::{
    Active, AttributeDefinition, Counters, Definitions, Entity, KEPT, Number, QuantityDefinition, Sheet,
};

/// Gives out its [`Contents`] only to be read.
#[derive(Default)]
pub(crate) struct Journal {
    contents: Contents,
    log: Log,
    pub dirtiness: Dirtiness,
    /// Counts the commits that did more than write values. A load that was prepared before one must start again.
    generation: u64,
    /// Writes to these stores change nothing, and only set `has_skipped`.
    pub skipped: StoreSet,
    pub has_skipped: bool,
    /// Whether the world is a replica, whose own commits are undone.
    pub is_replica: bool,
    /// Whether this is a [fork](Self::fork), in which a write matters only for the bounds that it asks for.
    pub(super) is_fork: bool,
}

impl Deref for Journal {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}

/// The cells of the ledger and of attributes.
impl Journal {
    /// Gives a cell the value that `rule` makes of its present one, unless that is `None`. Returns what it then reads.
    #[inline(always)]
    pub fn update<D: Sheet>(
        &mut self,
        entity: Ref,
        id: Ref,
        cause: Cause,
        rule: impl FnOnce(&D, D::Number) -> Result<Option<D::Number>>,
    ) -> Result<D::Number> {
        let Contents { state, definitions } = &mut self.contents;
        let id = definitions.resolve::<D>(id)?;
        if !self.skipped.contains(D::STORE)
            && let Some(held) = state.entities.unshared(entity)
            && let edit = CellEdit::of::<D>(held, id.index(), [0; 2], true, Origin::Write(cause))
            && let Some(cell) = held.value.rows[D::ROW].get_unshared(edit.column)
        {
            let old = D::Number::from_bits(cell.bits);
            let Some(new) = rule(&id.value, old)? else { return Ok(old) };
            if new != old {
                cell.bits = new.to_bits();
                self.log.cells.push(CellEdit { old: old.to_bits(), new: new.to_bits(), ..edit });
            }
            return Ok(new);
        }
        let column = id.index();
        self.update_by_copy(entity, column, cause, rule)
    }

    /// For a cell that is untouched, or that a snapshot shares.
    #[cold]
    fn update_by_copy<D: Sheet>(
        &mut self,
        entity: Ref,
        column: u32,
        cause: Cause,
        rule: impl FnOnce(&D, D::Number) -> Result<Option<D::Number>>,
    ) -> Result<D::Number> {
        let (held, id) = (self.state.entities.find_for_write(entity)?, &D::catalog(&self.definitions).ids[column]);
        let (held, old) = (held.map(Item::index), read(held, id));
        let Some(new) = rule(&id.value, old)? else { return Ok(old) };
        if self.skips(D::STORE) {
            return Ok(old);
        }
        let index = if let Some(index) = held { index } else { self.add_entity(entity)? };
        self.put::<D>(index, column, Some(new.to_bits()), Origin::Write(cause));
        Ok(new)
    }

    /// Stores a value or, with `None`, makes the cell untouched.
    pub(super) fn put<D: Sheet>(&mut self, entity: u32, column: u32, bits: Option<u64>, origin: Origin) {
        let old = self.contents.state.entities[entity].value.rows[D::ROW].replace(column, bits);
        if old != bits {
            self.record::<D>(entity, column, [old, bits], origin);
        }
    }

    /// Makes all of an entity's cells in one sheet untouched, and drops those that were kept aside.
    pub(super) fn clear_row<D: Sheet>(&mut self, entity: u32, cause: Cause) {
        let row: Row = std::mem::take(&mut self.contents.state.entities[entity].value.rows[D::ROW]);
        row.cells()
            .for_each(|cell| self.record::<D>(entity, cell.column, [Some(cell.bits), None], Origin::Write(cause)));
    }

    fn record<D: Sheet>(&mut self, entity: u32, column: u32, values: [Option<u64>; 2], origin: Origin) {
        let untouched = match column & KEPT {
            0 => D::catalog(&self.definitions).ids[column].value.untouched().to_bits(),
            _ => 0,
        };
        let (read, was_touched) = (values.map(|bits| bits.unwrap_or(untouched)), values[0].is_some());
        self.log.cells.push(CellEdit::of::<D>(
            &self.contents.state.entities[entity],
            column,
            read,
            was_touched,
            origin,
        ));
    }

    /// Forgets kept ids whose cells are all gone.
    pub(super) fn forget_kept_ids(&mut self, row: usize, indexes: &[u32]) {
        if !indexes.is_empty() {
            let ids = &mut self.contents.state.kept_ids[row];
            self.log.others.push(Edit::KeptIds { row, old: Box::new(ids.clone()) });
            indexes.iter().for_each(|&index| _ = ids.remove(index));
        }
    }
}

/// The other stores.
impl Journal {
    /// Says whether that changed anything. The value must be [storable](crate::stores::storable).
    #[inline(always)]
    pub(super) fn put_flag(&mut self, flag: &Ref, new: &Value) -> Result<bool> {
        let held = match self.contents.state.flags.unshared(*flag) {
            Some(held) => held,
            None => match self.flag_to_write(flag, new)? {
                Some(index) => &mut self.contents.state.flags[index],
                None => return Ok(false),
            },
        };
        let ((old_kind, old), (new_kind, bits)) = (self.log.encode(&held.value), self.log.encode(new));
        let is_same = old_kind == new_kind && (old == bits || new_kind == ValueKind::Text && held.value == *new);
        if is_same || self.skipped.contains(Store::Flags) {
            self.has_skipped |= !is_same;
            return Ok(false);
        }
        match (&mut held.value, new) {
            // In place, since a value that was just built is slow to copy whole.
            (Value::Bool(held), &Value::Bool(new)) => *held = new,
            (Value::Int(held), &Value::Int(new)) => *held = new,
            (Value::Float(held), &Value::Float(new)) => *held = new,
            (held, new) => held.clone_from(new),
        }
        let origin = Origin::Write(if new_kind == ValueKind::None { Cause::Reset } else { Cause::Set });
        let (owner, digest, kinds, store) = (held.index(), held.digest, [old_kind, new_kind], Store::Flags);
        self.log.cells.push(CellEdit {
            owner,
            digest,
            column: 0,
            old,
            new: bits,
            kinds,
            was_touched: true,
            store,
            origin,
        });
        Ok(true)
    }

    /// For a flag that is not set, or that a snapshot shares. `None` if the write would store nothing.
    #[cold]
    fn flag_to_write(&mut self, &flag: &Ref, new: &Value) -> Result<Option<u32>> {
        match self.state.flags.find_for_write(flag)?.map(Item::index) {
            None if new.is_blank() || self.skips(Store::Flags) => Ok(None),
            None => self.add_flag(flag).map(Some),
            held => Ok(held),
        }
    }

    /// This is not logged, so it must come after everything in its commit that can fail.
    pub(super) fn note_flags_revision(&mut self, revision: u64) {
        self.contents.state.flags_revision = revision;
    }

    /// Logs the edit without the old counters, so it is undone only if its commit began by replacing the state.
    pub(super) fn edit_counters<R>(&mut self, arithmetic: impl FnOnce(&mut Counters, &Definitions) -> R) -> R {
        self.log.others.push(Edit::Counters);
        arithmetic(Arc::make_mut(&mut self.contents.state.counters), &self.contents.definitions)
    }

    /// Changes made through it are not logged. Only a server's message can undo them, through [`Edit::Replicated`].
    pub fn counters_mut(&mut self) -> &mut Counters {
        Arc::make_mut(&mut self.contents.state.counters)
    }

    /// The link must close no cycle.
    pub(super) fn put_parent(&mut self, child: &SmolStr, parent: Option<&SmolStr>) -> Result<()> {
        let parents = &mut self.contents.state.parents;
        let old = parents.targets(child).next().cloned();
        if old.as_ref() == parent {
            return Ok(());
        }
        old.iter().for_each(|old| parents.unlink(child, old));
        self.log.others.push(Edit::Parent { child: child.clone(), old });
        parent.map_or(Ok(()), |parent| parents.link(child, parent))
    }

    /// Says whether there was a section of this name.
    pub fn put_section(&mut self, name: &str, section: Option<Section>) -> Result<bool> {
        let old = self.contents.state.swap_section(name, section)?;
        let had_one = old.is_some();
        self.log.others.push(Edit::Section { name: name.into(), old: old.map(Box::new) });
        Ok(had_one)
    }

    pub(super) fn edit_displaced<R>(&mut self, edit: impl FnOnce(&mut Displaced) -> R) -> R {
        self.log.others.push(Edit::Displaced { old: self.state.displaced.clone() });
        edit(Arc::make_mut(&mut self.contents.state.displaced))
    }

    /// Raises what replacing `old` with the present state would have raised. It must be the only change of its commit.
    pub fn announce(&mut self, old: State, stores: StoreSet, cause: Cause) {
        let by = Replacement { stores, notice: Some(cause), bases: super::log::Bases::Untouched };
        self.log.others.push(Edit::Replaced { old: Box::new(old), by });
    }

    /// Replaces the whole state. It must be the first change of its commit.
    pub(super) fn replace(&mut self, state: State, by: Replacement) {
        let old = Box::new(replace(&mut self.contents.state, state));
        self.log.others.push(Edit::Replaced { old, by });
    }

    /// Definitions are not state, and are not undone. `edit` must change nothing if it fails.
    pub fn define<R>(&mut self, edit: impl FnOnce(&mut Definitions) -> Result<R>) -> Result<R> {
        let outcome = edit(&mut self.contents.definitions)?;
        self.log.others.push(Edit::Definitions);
        Ok(outcome)
    }

    /// Says whether a write to the store is to be left out, and notes that it was.
    pub fn skips(&mut self, store: Store) -> bool {
        self.has_skipped |= self.skipped.contains(store);
        self.skipped.contains(store)
    }
}

/// Names and keys. They are not state: no save, hash or event shows a name that has no value.
impl Journal {
    /// Adds the name if the world lacks it, and hands out its key.
    pub fn pin_entity(&mut self, entity: Ref) -> Result<Key> {
        let index = self.state.entities.by_ref(entity).map(Item::index).map_or_else(|| self.add_entity(entity), Ok)?;
        Ok(self.contents.state.entities.pin(index))
    }

    pub fn pin_flag(&mut self, flag: Ref) -> Result<Key> {
        let index = self.state.flags.by_ref(flag).map(Item::index).map_or_else(|| self.add_flag(flag), Ok)?;
        Ok(self.contents.state.flags.pin(index))
    }

    /// Frees the name of an entity whose cells a commit has cleared. With `ends_key`, even if it has a key.
    pub fn free_entity(&mut self, index: u32, ends_key: bool) {
        let entities = &mut self.contents.state.entities;
        if ends_key || !entities[index].is_pinned {
            entities.remove(index).iter().for_each(|freed| self.dirtiness.note_freed(freed.digest, &freed.value));
        }
    }

    pub(super) fn add_entity(&mut self, entity: Ref) -> Result<u32> {
        let entities = &mut self.contents.state.entities;
        let index = entities.insert(entities.new_name(entity)?, Entity::default())?;
        self.log.others.push(Edit::NewEntity(index));
        Ok(index)
    }

    fn add_flag(&mut self, flag: Ref) -> Result<u32> {
        let flags = &mut self.contents.state.flags;
        let index = flags.insert(flags.new_name(flag)?, Value::None)?;
        self.log.others.push(Edit::NewFlag(index));
        Ok(index)
    }
}

/// The end of a write.
impl Journal {
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// A journal of its own over a clone of the contents, for trying a write out.
    pub fn fork(&self) -> Self {
        // Not `..Self::default()`, which would build empty contents only to drop them.
        let (log, dirtiness, generation, has_skipped, is_replica) = Default::default();
        let (contents, skipped) = (self.contents.clone(), self.skipped);
        Self { contents, log, dirtiness, generation, skipped, has_skipped, is_replica, is_fork: true }
    }

    pub(super) fn log_mut(&mut self) -> &mut Log {
        &mut self.log
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Makes the logged changes final. Returns a state that they replaced, to be dropped with no lock held.
    pub fn commit(&mut self) -> Option<Box<State>> {
        let Self { contents: Contents { state, .. }, log, dirtiness, generation, .. } = self;
        for edit in &log.others {
            match edit {
                Edit::Definitions | Edit::KeptIds { .. } => *generation += 1,
                Edit::FreeBearer(bearer) => state.effects.release(*bearer),
                Edit::Replaced { by, .. } => {
                    *generation += 1;
                    dirtiness.note_replacement(by.bases);
                }
                _ => {}
            }
        }
        for edit in &log.cells {
            commit_cell(edit, state, dirtiness);
        }
        log.clear()
    }

    /// Like [`Self::commit`], for a log that holds nothing, just this edit, or the two of a transfer.
    #[inline(always)]
    pub fn commit_values(&mut self, edit: Option<&CellEdit>) {
        if let Some(edit) = edit {
            commit_cell(edit, &mut self.contents.state, &mut self.dirtiness);
        }
        self.log.clear_cells();
    }

    pub fn undo(&mut self) {
        let state = &mut self.contents.state;
        while let Some(CellEdit { owner, column, old, kinds, was_touched, store, .. }) = self.log.cells.pop() {
            let mut restore =
                |row: usize| state.entities[owner].value.rows[row].replace(column, was_touched.then_some(old));
            match store {
                Store::Ledger => _ = restore(QuantityDefinition::ROW),
                Store::Attributes => _ = restore(AttributeDefinition::ROW),
                _ if !was_touched => state.flags[owner].value = Value::None,
                _ => state.flags[owner].value = self.log.decode(kinds[0], old),
            }
        }
        for edit in self.log.others.drain(..).rev() {
            match edit {
                Edit::NewEntity(index) => _ = state.entities.remove(index),
                Edit::NewFlag(index) => _ = state.flags.remove(index),
                Edit::Parent { child, old } => {
                    let parent = state.parents.targets(&child).next().cloned();
                    parent.iter().for_each(|parent| state.parents.unlink(&child, parent));
                    // The old link fitted before, so there is room for it.
                    old.iter().for_each(|old| _ = state.parents.link(&child, old));
                }
                Edit::KeptIds { row, old } => state.kept_ids[row] = *old,
                // As with a parent, there is room for the old one.
                Edit::Section { name, old } => _ = state.swap_section(&name, old.map(|old| *old)),
                Edit::Displaced { old } => state.displaced = old,
                Edit::Effect(EffectEdit { bearer, effect, old, .. }) => {
                    let catalog = &self.contents.definitions.effects;
                    let seed = effect_seed(catalog.ids[effect].digest, state.effects.bearers()[bearer].digest);
                    state.effects.put(bearer, effect, old.map(|running| Active { effect, seed, running }), catalog);
                }
                Edit::NextTick { bearer, position, old } => {
                    state.effects.move_ticks(bearer, |at, own| if at == position { old } else { own.running.next_tick })
                }
                Edit::NewBearer(bearer) => state.effects.release(bearer),
                Edit::Time { old } => state.effects.now = old,
                Edit::Effects { old } => state.effects = *old,
                Edit::Replaced { old, .. } => *state = *old,
                Edit::Replicated { counters, unknown_sections } => {
                    (state.counters, state.unknown_sections) = (counters, unknown_sections);
                }
                Edit::Counters | Edit::Definitions | Edit::FreeBearer(_) => {}
            }
        }
        self.log.clear();
    }
}

/// Marks a base as dirty, or frees the name of a flag that is no longer set.
#[inline(always)]
fn commit_cell(edit: &CellEdit, state: &mut State, dirtiness: &mut Dirtiness) {
    match edit.store {
        Store::Attributes => dirtiness.note_edit(edit, &mut state.entities[edit.owner].value),
        Store::Flags if edit.kinds[1] == ValueKind::None => state.flags.release(edit.owner),
        _ => {}
    }
}
