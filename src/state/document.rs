//! A save as plain data. Each file format is read into this, and written from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::base::Value;
use crate::storage::Cell;
use crate::stores::Counter;

/// Top-level sections that this version does not know, as canonical JSON.
pub(crate) type UnknownSections = BTreeMap<SmolStr, Arc<str>>;

/// The renames, from and to, that do not apply to a section: its entries under `from` were made after them.
pub(crate) type ReusedNames = Vec<(SmolStr, SmolStr)>;

/// A section that the save lacks is empty. A reader has checked every name and value, and that no entry is repeated.
#[derive(Default)]
pub(crate) struct Document {
    pub game_version: i64,
    /// The ledger's and the attributes', by [`Sheet::ROW`](crate::stores::Sheet::ROW).
    pub sheets: [SavedSheet; 2],
    pub flags: SavedFlags,
    pub consumption: SavedConsumption,
    pub unknown_sections: UnknownSections,
}

/// As a world gives it, the ids, the entities and each entity's cells are sorted. As it is read, they need not be.
#[derive(Default)]
pub(crate) struct SavedSheet {
    /// Folded.
    pub ids: Vec<SmolStr>,
    /// Each with the end of its run in `cells`.
    pub entities: Vec<(SmolStr, usize)>,
    /// A column is a position in `ids`.
    pub cells: Vec<Cell>,
    pub reused: ReusedNames,
}

impl SavedSheet {
    /// The entity at a position, and its cells.
    pub fn row(&self, position: usize) -> (&SmolStr, &[Cell]) {
        let start = position.checked_sub(1).map_or(0, |before| self.entities[before].1);
        let (name, end) = &self.entities[position];
        (name, &self.cells[start..*end])
    }

    pub fn rows(&self) -> impl Iterator<Item = (&SmolStr, &[Cell])> {
        (0..self.entities.len()).map(|position| self.row(position))
    }
}

#[derive(Default)]
pub(crate) struct SavedFlags {
    pub entries: BTreeMap<SmolStr, Value>,
    pub reused: ReusedNames,
}

#[derive(Default)]
pub(crate) struct SavedConsumption {
    /// By folded id.
    pub entries: BTreeMap<SmolStr, Counter>,
    pub tick_phase: Option<u32>,
    /// The ticks that the accumulators cover, unless those are the ticks since the last scheduled update.
    pub covered_ticks: Option<u32>,
}
