//! A place in the server's state, as one number. In order, places come by table, then by index and then by part.

use crate::base::{Store, limits};

pub(super) type Place = u64;

/// In the order in which a message lists them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    /// The part is the number of the store.
    Definitions,
    Entities,
    Flags,
    Sections,
    Bearers,
    Counters,
    /// What a world has one of: [`CLOCK`], [`PHASE`] and [`KEPT_ASIDE`].
    Globals,
}

/// The tables whose items are sent by name once, and by index from then on.
pub(super) const NAMED: [Table; 4] = [Table::Entities, Table::Flags, Table::Sections, Table::Bearers];
/// By [`Sheet::ROW`](crate::stores::Sheet::ROW).
pub(super) const SHEETS: [Store; 2] = [Store::Ledger, Store::Attributes];

/// The part that stands for a whole item: it came, it went, or its index now has another name.
pub(super) const WHOLE: u64 = 0;
/// The part that makes a feed check whether the item still has a value in view, as when an entity has lost one.
pub(super) const VISIBILITY: u64 = 1;
const FIRST_VALUE: u64 = 2;

/// The effects' clock.
pub(super) const CLOCK: Place = place(Table::Globals, 0, WHOLE);
/// Where consumption is between two updates.
pub(super) const PHASE: Place = place(Table::Globals, 1, WHOLE);
/// All that loads have kept aside, except in an entity's own rows.
pub(super) const KEPT_ASIDE: Place = place(Table::Globals, 2, WHOLE);

const PART_BITS: u32 = 36;
const TABLE_SHIFT: u32 = PART_BITS + limits::NAMES.ilog2();

pub(super) const fn place(table: Table, index: u32, part: u64) -> Place {
    (table as u64) << TABLE_SHIFT | (index as u64) << PART_BITS | part
}

pub(super) fn definition(store: Store, index: u32) -> Place {
    place(Table::Definitions, index, store as u64)
}

/// The store of a [`definition`].
pub(super) fn store_of(place: Place) -> Store {
    Store::ALL[part_of(place) as usize]
}

/// The part for one value of an item: an entity's cell, or a bearer's effect in row 0. Other items have only column 0.
pub(super) fn value(row: usize, column: u32) -> u64 {
    FIRST_VALUE + ((row as u64) << 32 | u64::from(column))
}

pub(super) fn table_of(place: Place) -> Table {
    use Table::*;
    [Definitions, Entities, Flags, Sections, Bearers, Counters, Globals][(place >> TABLE_SHIFT) as usize]
}

pub(super) fn index_of(place: Place) -> u32 {
    (place >> PART_BITS) as u32 % limits::NAMES as u32
}

pub(super) fn part_of(place: Place) -> u64 {
    place % (1 << PART_BITS)
}

/// The row and the column, if the part is a [`value`].
pub(super) fn value_of(place: Place) -> Option<(usize, u32)> {
    part_of(place).checked_sub(FIRST_VALUE).map(|value| ((value >> 32) as usize, value as u32))
}

/// Sorted places, an item at a time.
pub(super) fn by_item(places: &[Place]) -> impl Iterator<Item = &[Place]> {
    places.chunk_by(|a, b| a >> PART_BITS == b >> PART_BITS)
}

/// Those of one table, among sorted places.
pub(super) fn within(places: &[Place], table: Table) -> &[Place] {
    let start = |table: u64| places.partition_point(|place| place >> TABLE_SHIFT < table);
    &places[start(table as u64)..start(table as u64 + 1)]
}

pub(super) fn put_in_order(places: &mut Vec<Place>) {
    places.sort_unstable();
    places.dedup();
}
