//! The entries of each section, checked one by one as they are parsed, so that an error has its position.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use serde::Deserialize;
use serde::de::{Deserializer, Error as _, SeqAccess, Visitor};
use serde_json::value::RawValue;
use smol_str::SmolStr;

use crate::base::{Error, ErrorKind, Kind, Order, Result, Store, Value, error, names};
use crate::format::scalars::{FlagKind, Float, Integer};
use crate::state::SavedSheet;
use crate::storage::Cell;
use crate::stores::{Counter, KeptEntry, Number, storable};

/// An entry's fields, and how it joins those before it.
pub(super) trait SavedEntry {
    type All: Default;

    fn add_to(self, all: &mut Self::All) -> Result<()>;
}

/// The `entries` array. A limit that an entry breaks is held back, so that it keeps its kind of error.
pub(super) struct Entries<E: SavedEntry>(pub Result<E::All>);

impl<'de, E: SavedEntry + Deserialize<'de>> Deserialize<'de> for Entries<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_seq(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<E>(PhantomData<E>);

impl<'de, E: SavedEntry + Deserialize<'de>> Visitor<'de> for EntriesVisitor<E> {
    type Value = Entries<E>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Self::Value, A::Error> {
        let mut all = E::All::default();
        while let Some(entry) = list.next_element::<E>()? {
            match entry.add_to(&mut all) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Limit => {
                    while list.next_element::<serde::de::IgnoredAny>()?.is_some() {}
                    return Ok(Entries(Err(error)));
                }
                Err(error) => return Err(A::Error::custom(error)),
            }
        }
        Ok(Entries(Ok(all)))
    }
}

/// A ledger or attributes section, as far as it has been read. A row or column is a position in the two sets.
#[derive(Default)]
pub(super) struct SheetReader {
    entities: IndexSet<SmolStr, RandomState>,
    /// Folded.
    ids: IndexSet<SmolStr, RandomState>,
    /// Ids that were not written in folded form, so that each is folded once.
    spellings: HashMap<SmolStr, usize>,
    last_column: usize,
    cells: Vec<Cell>,
    /// Each row that a run of entries is for, with the end of that run in `cells`.
    runs: Vec<(usize, usize)>,
    /// For each column, the last run that had it. That finds every duplicate, as long as no row has two runs.
    last_runs: Vec<usize>,
    /// Every row and column so far, once a row has come back for a second run.
    seen: HashSet<(usize, usize)>,
}

impl SheetReader {
    pub fn finish(mut self, reused: Vec<(SmolStr, SmolStr)>) -> SavedSheet {
        if self.runs.len() > self.entities.len() {
            let mut entries: Vec<_> = self.entries().collect();
            entries.order_by_key(|&(row, _)| row);
            (self.cells, self.runs) = Default::default();
            entries.into_iter().for_each(|(row, cell)| self.push(row, cell));
        }
        let entities = self.entities.into_iter().zip(self.runs).map(|(name, (_, end))| (name, end)).collect();
        SavedSheet { ids: self.ids.into_iter().collect(), entities, cells: self.cells, reused }
    }

    fn entries(&self) -> impl Iterator<Item = (usize, Cell)> {
        let starts = std::iter::once(0).chain(self.runs.iter().map(|&(_, end)| end));
        self.runs
            .iter()
            .zip(starts)
            .flat_map(|(&(row, end), start)| self.cells[start..end].iter().map(move |&cell| (row, cell)))
    }

    fn push(&mut self, row: usize, cell: Cell) {
        self.cells.push(cell);
        self.runs.pop_if(|&mut (last, _)| last == row);
        self.runs.push((row, self.cells.len()));
    }

    fn add(&mut self, kind: Kind, entity: &str, id: &str, value: impl Number) -> Result<()> {
        // Entries usually come entity by entity.
        let row = if self.entities.last().is_some_and(|last| last == entity) {
            self.entities.len() - 1
        } else {
            names::check_new(Kind::Entity, entity)?;
            self.entities.insert_full(entity.into()).0
        };
        // And within an entity, in the order of the entity before.
        let next = Some(self.last_column + 1).filter(|&next| self.ids.get_index(next).is_some_and(|own| own == id));
        let column = match next.or_else(|| self.ids.get_index_of(id)).or_else(|| self.spellings.get(id).copied()) {
            Some(column) => column,
            None => {
                let (column, _) = self.ids.insert_full(names::fold_new_id(kind, id)?);
                self.spellings.extend((self.ids[column] != id).then(|| (id.into(), column)));
                column
            }
        };
        self.last_column = column;
        if self.seen.is_empty() && row + 1 < self.entities.len() {
            self.seen = self.entries().map(|(row, cell)| (row, cell.column as usize)).collect();
        }
        self.push(row, Cell { column: column as u32, bits: value.to_bits() });
        self.last_runs.resize(self.ids.len(), 0);
        let is_new = match self.seen.is_empty() {
            true => std::mem::replace(&mut self.last_runs[column], self.runs.len()) != self.runs.len(),
            false => self.seen.insert((row, column)),
        };
        if is_new { Ok(()) } else { Err(repeated(format_args!("the {kind} '{id}' of '{entity}'"))) }
    }
}

pub(super) fn repeated(what: std::fmt::Arguments) -> Error {
    error!(DamagedSave, "{what} has a duplicate entry")
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a ledger entry")]
pub(super) struct QuantityEntry<'a> {
    #[serde(borrow)]
    entity_id: Cow<'a, str>,
    #[serde(borrow)]
    quantity_id: Cow<'a, str>,
    value: Integer,
}

impl SavedEntry for QuantityEntry<'_> {
    type All = SheetReader;

    fn add_to(self, all: &mut Self::All) -> Result<()> {
        all.add(Kind::Quantity, &self.entity_id, &self.quantity_id, self.value.0)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an attribute entry")]
pub(super) struct BaseEntry<'a> {
    #[serde(borrow)]
    entity_id: Cow<'a, str>,
    #[serde(borrow)]
    attribute_id: Cow<'a, str>,
    base: Float,
}

impl SavedEntry for BaseEntry<'_> {
    type All = SheetReader;

    fn add_to(self, all: &mut Self::All) -> Result<()> {
        all.add(Kind::Attribute, &self.entity_id, &self.attribute_id, self.base.0)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a flag entry")]
pub(super) struct FlagEntry<'a> {
    #[serde(borrow)]
    key: Cow<'a, str>,
    kind: FlagKind,
    #[serde(borrow)]
    value: &'a RawValue,
}

fn flag_value(kind: FlagKind, raw: &RawValue) -> Result<Value> {
    kind.read(raw).map_err(|cause| error!(DamagedSave, "{cause}")).and_then(storable)
}

impl SavedEntry for FlagEntry<'_> {
    type All = BTreeMap<SmolStr, Value>;

    fn add_to(self, all: &mut Self::All) -> Result<()> {
        let Self { key, kind, value } = self;
        names::check_new(Kind::Flag, &key)?;
        let value = flag_value(kind, value).map_err(|error| error.within(format_args!("flag '{key}'")))?;
        all.insert(key.as_ref().into(), value).map_or(Ok(()), |_| Err(repeated(format_args!("the flag '{key}'"))))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a consumption entry")]
pub(super) struct CounterEntry {
    resource_id: String,
    accumulator: Integer,
    smoothed: Float,
    started: bool,
}

impl SavedEntry for CounterEntry {
    type All = BTreeMap<SmolStr, Counter>;

    fn add_to(self, all: &mut Self::All) -> Result<()> {
        let counter = Counter { accumulator: self.accumulator.0, smoothed: self.smoothed.0, started: self.started };
        let earlier = all.insert(names::fold_new_id(Kind::Resource, &self.resource_id)?, counter);
        earlier.map_or(Ok(()), |_| Err(repeated(format_args!("the resource '{}'", self.resource_id))))
    }
}

/// An item of any section's `superseded`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a superseded entry")]
pub(super) struct SupersededEntry {
    #[serde(default)]
    entity_id: String,
    id: String,
    kind: FlagKind,
    value: Box<RawValue>,
}

impl SupersededEntry {
    pub fn checked(self, store: Store) -> Result<KeptEntry> {
        let value = flag_value(self.kind, &self.value)?;
        KeptEntry::displaced(store, self.entity_id.into(), self.id.into(), value, None).checked()
    }
}
