//! What the ledger and attributes share: definitions, and a number for each entity that has touched one.

use bytemuck::Pod;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use smol_str::SmolStr;

use super::{Catalog, CellProbe, Column, Definition, Roster, Table};
use crate::events::{Events, Subject};
use crate::sort::sorted_by_key;
use crate::{Cause, Key, Named, Ref, Result, Store, Value};

/// A row of a list. Lists fill the parts that they have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub entity: Named,
    pub id: Named,
    pub value: Value,
}

/// What [`Sheet::write_at_once`] did. The caller owes its subscribers the change.
#[derive(Clone, Copy)]
pub(crate) struct Written<T> {
    pub column: u32,
    pub entity: u32,
    pub old: T,
    pub new: T,
    pub may_be_heard: bool,
}

pub(crate) trait Number: Pod + Default + PartialEq + Into<Value> {
    fn bits(self) -> u64 {
        bytemuck::cast(self)
    }
}

impl Number for i64 {}

impl Number for f64 {}

pub(crate) trait NumberDefinition: Definition {
    type Number: Number;
    const STORE: Store;

    /// What an untouched cell reads.
    fn untouched(&self) -> Self::Number;

    /// Applies the fixed bounds.
    fn clamp(&self, value: Self::Number) -> Self::Number;
}

/// A sheet's state: all that is saved, hashed and rolled back.
#[derive(Default)]
pub(crate) struct Cells<T> {
    /// Its columns are the catalog's indexes.
    pub live: Table<T>,
    /// Loaded entries whose id is not registered. Its columns are positions in `kept_ids`.
    pub kept: Table<T>,
    pub kept_ids: IndexSet<SmolStr, RandomState>,
}

pub(crate) struct Sheet<D: NumberDefinition> {
    pub catalog: Catalog<D>,
    pub cells: Cells<D::Number>,
    /// Column, entity and former content of each cell written since the last commit.
    journal: Vec<(u32, u32, Option<D::Number>)>,
}

impl<T: Number> Cells<T> {
    pub fn copy_from(&mut self, source: &Self) {
        self.live.copy_from(&source.live);
        self.kept.copy_from(&source.kept);
        self.kept_ids.clone_from(&source.kept_ids);
    }

    pub fn mark(&self, entities: &mut [u64]) {
        self.live.mark(entities);
        self.kept.mark(entities);
    }

    pub fn is_empty(&self) -> bool {
        self.live.columns().chain(self.kept.columns()).next().is_none()
    }

    /// Each column that holds a value, kept ones included, with its folded id. `ids` are the catalog's.
    pub fn named_columns<'a>(&'a self, ids: &'a [SmolStr]) -> impl Iterator<Item = (&'a SmolStr, &'a Column<T>)> {
        let live = self.live.columns().map(|(at, values)| (&ids[at as usize], values));
        live.chain(self.kept.columns().map(|(at, values)| (&self.kept_ids[at as usize], values)))
    }

    /// Takes over the values of `other`, which win where both have one.
    pub fn absorb(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        other.live.for_each(|column, entity, value| _ = self.live.put(column, entity, Some(value)));
        for (at, values) in other.kept.columns() {
            let (column, _) = self.kept_ids.insert_full(other.kept_ids[at as usize].clone());
            values.for_each(|entity, value| _ = self.kept.put(column as u32, entity, Some(value)));
        }
    }

    /// Drops the kept entries and counts them.
    pub fn purge(&mut self) -> usize {
        self.kept_ids = IndexSet::default();
        std::mem::take(&mut self.kept).columns().map(|(_, values)| values.len()).sum()
    }
}

impl<D: NumberDefinition> Default for Sheet<D> {
    fn default() -> Self {
        Self { catalog: Catalog::default(), cells: Cells::default(), journal: Vec::new() }
    }
}

impl<D: NumberDefinition> Sheet<D> {
    /// Also returns what [`Self::adopt`] does.
    pub fn define(&mut self, definition: D) -> Result<(Key, Vec<u32>)> {
        let column = self.catalog.register(definition)?;
        Ok((self.catalog.ids.key(column), self.adopt(column)))
    }

    /// Brings back the kept entries that a definition claims, as a load would have placed them. Returns the
    /// entities whose entries were clamped, renamed or superseded on the way.
    #[cold]
    #[inline(never)]
    fn adopt(&mut self, column: u32) -> Vec<u32> {
        let mut adjusted = Vec::new();
        let Cells { live, kept, kept_ids } = &mut self.cells;
        for (rank, id) in self.catalog.claimed_ids(column).enumerate() {
            let Some(position) = kept_ids.get_index_of(&id) else { continue };
            kept.take_column(position as u32).for_each(|entity, value| {
                let (is_free, clamped) = (live.get(column, entity).is_none(), self.catalog.get(column).clamp(value));
                if is_free {
                    live.put(column, entity, Some(clamped));
                }
                adjusted.extend((!is_free || rank > 0 || clamped != value).then_some(entity));
            });
        }
        adjusted
    }

    pub fn adopt_all(&mut self) -> Vec<u32> {
        if self.cells.kept_ids.is_empty() {
            return Vec::new();
        }
        (0..self.catalog.len()).flat_map(|column| self.adopt(column)).collect()
    }

    /// Returns to a copy of the cells. `moves` are the old and new indexes of entities that were freed since.
    pub fn restore(&mut self, copy: &Cells<D::Number>, moves: &[(u32, u32)]) {
        self.cells.copy_from(copy);
        self.cells.live.relocate(moves);
        self.cells.kept.relocate(moves);
        self.adopt_all();
    }

    /// `entity` is `None` for a name that the world does not hold.
    #[inline(always)]
    pub fn read(&self, column: u32, entity: Option<u32>) -> D::Number {
        let stored = entity.and_then(|entity| self.cells.live.get(column, entity));
        stored.unwrap_or_else(|| self.catalog.get(column).untouched())
    }

    #[inline(always)]
    pub fn get(&self, entities: &Roster, CellProbe { entity, id }: CellProbe) -> Result<D::Number> {
        Ok(match (self.catalog.ids.probe(id), entities.glance(entity)) {
            (Some(column), Some(index)) => self.read(column, index),
            _ => self.look_up(entities, entity.target, id.target)?,
        })
    }

    #[inline(never)]
    pub fn look_up(&self, entities: &Roster, entity: Ref, id: Ref) -> Result<D::Number> {
        Ok(self.read(self.catalog.resolve(id)?, entities.locate(entity)?))
    }

    /// The short way to write a touched cell: where nothing can refuse the change, it needs no journal.
    ///
    /// `None`, from here or from `edit`, changes nothing and leaves the write, and any error, to [`Self::write`].
    #[inline(always)]
    pub fn write_at_once(
        &mut self,
        (entities, events): (&Roster, &mut Events),
        CellProbe { entity, id }: CellProbe,
        edit: impl FnOnce(&D, D::Number) -> Option<D::Number>,
    ) -> Option<Written<D::Number>> {
        let (column, entity) = (self.catalog.ids.probe(id)?, entities.probe(entity)?);
        let may_be_heard = events.may_hear(D::STORE, (&self.catalog.ids, column), Some((entities, entity)));
        if may_be_heard && !events.can_deliver_now() {
            return None;
        }
        let cell = self.cells.live.get_mut(column, entity)?;
        let new = edit(self.catalog.get(column), *cell)?;
        let old = std::mem::replace(cell, new);
        Some(Written { column, entity, old, new, may_be_heard })
    }

    /// Stores a value, or with `None` makes the cell untouched, and stages the change if the value moved.
    #[inline]
    pub fn write(
        &mut self,
        (entities, events): (&Roster, &mut Events),
        (column, entity): (u32, u32),
        value: Option<D::Number>,
        cause: Cause,
    ) {
        let old = self.cells.live.put(column, entity, value);
        if old != value {
            self.journal.push((column, entity, old));
            if events.may_hear(D::STORE, (&self.catalog.ids, column), Some((entities, entity))) {
                self.announce((entities, events), (column, entity), (old, value), cause);
            }
        }
    }

    #[inline(never)]
    pub fn announce(
        &self,
        (entities, events): (&Roster, &mut Events),
        (column, entity): (u32, u32),
        (old, new): (Option<D::Number>, Option<D::Number>),
        cause: Cause,
    ) {
        let definition = self.catalog.get(column);
        let [old, new] = [old, new].map(|value| value.unwrap_or_else(|| definition.untouched()));
        if old != new {
            events.stage(self.subject(entities, column, entity), &old.into(), &new.into(), cause);
        }
    }

    #[inline(always)]
    pub fn subject<'a>(&'a self, entities: &'a Roster, column: u32, entity: u32) -> Subject<'a> {
        let (id, spelling) = ((&self.catalog.ids, column), Some(self.catalog.get(column).id()));
        Subject { store: D::STORE, id, spelling, entity: Some((entities, entity)) }
    }

    /// Makes a cell untouched, and returns what it now reads.
    pub fn reset(&mut self, (entities, events): (&Roster, &mut Events), entity: Ref, id: Ref) -> Result<D::Number> {
        let column = self.catalog.resolve(id)?;
        if let Some(index) = entities.locate_for_write(entity)? {
            self.write((entities, events), (column, index), None, Cause::Reset);
        }
        Ok(self.catalog.get(column).untouched())
    }

    pub fn clear_entity(&mut self, (entities, events): (&Roster, &mut Events), entity: u32, cause: Cause) {
        for (column, _) in self.cells.live.row(entity) {
            self.write((entities, events), (column, entity), None, cause);
        }
    }

    /// The entity of each write since the last commit.
    pub fn written_entities(&self) -> impl Iterator<Item = u32> {
        self.journal.iter().map(|&(_, entity, _)| entity)
    }

    #[inline(always)]
    pub fn commit(&mut self) {
        self.journal.clear();
    }

    pub fn undo(&mut self) {
        while let Some((column, entity, old)) = self.journal.pop() {
            self.cells.live.put(column, entity, old);
        }
    }

    /// Gives back the memory that one very long list of steps took.
    pub fn trim(&mut self) {
        self.journal.shrink_to(1 << 16);
    }

    /// The entities that have touched a value, sorted by name.
    pub fn entities(&self, entities: &Roster) -> Vec<u32> {
        let mut marks = vec![0; entities.span().div_ceil(64) as usize];
        self.cells.live.mark(&mut marks);
        let found = (0..entities.span()).filter(|&at| marks[at as usize / 64] >> (at % 64) & 1 == 1);
        sorted_by_key(found, |&entity| entities.name(entity))
    }

    pub fn list_entities(&self, entities: &Roster) -> Vec<Named> {
        self.entities(entities).into_iter().map(|entity| entities.named(entity)).collect()
    }

    /// The touched values of one entity, or of all.
    pub fn touched(&self, entities: &Roster, only: Option<Ref>) -> Result<Vec<Entry>> {
        let listed = match only {
            Some(entity) => Vec::from_iter(entities.locate(entity)?),
            None => self.entities(entities),
        };
        let row = |entity| {
            let cells = self.cells.live.row(entity).into_iter();
            cells.map(move |(column, value)| self.entry(entities, column, entity, value))
        };
        Ok(listed.into_iter().flat_map(row).collect())
    }

    pub fn entry(&self, entities: &Roster, column: u32, entity: u32, value: D::Number) -> Entry {
        Entry { entity: entities.named(entity), id: self.catalog.named(column), value: value.into() }
    }
}
