//! A save as plain data. Each file format is read into this, and written from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::base::{Order, Payload, Value};
use crate::storage::Cell;
use crate::stores::{Counter, KeptEntry, Running, TickFraction};

/// Top-level sections that this version does not know, as canonical JSON.
pub(crate) type UnknownSections = BTreeMap<SmolStr, Arc<str>>;

/// The renames, from and to, that do not apply to a section: its entries under `from` were made after them.
pub(crate) type ReusedNames = Vec<(SmolStr, SmolStr)>;

/// A section that the save lacks is empty. A reader has checked every name and value, and that no entry is repeated.
#[derive(Default)]
pub(crate) struct Document {
    pub game_version: i64,
    /// A slot's label, as it was read. It is not state, so a world neither gives nor takes one.
    pub label: Vec<u8>,
    /// The ledger's and the attributes', by [`Sheet::ROW`](crate::stores::Sheet::ROW).
    pub sheets: [SavedSheet; 2],
    pub flags: SavedFlags,
    pub consumption: SavedConsumption,
    pub effects: SavedEffects,
    /// The game's own sections.
    pub sections: BTreeMap<SmolStr, Payload>,
    /// The superseded entries and refused payloads of every store, in their [order](KeptEntry::order).
    pub displaced: Vec<KeptEntry>,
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

    /// The entries of the ids that are wanted, sorted as a world gives them.
    pub fn sorted(&self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let mut ids = Vec::from_iter(self.ids.iter().zip(0..).filter(|(id, _)| is_wanted(id)));
        ids.order_by(Ord::cmp);
        let mut columns = vec![None; self.ids.len()];
        (0..).zip(&ids).for_each(|(column, &(_, former))| columns[former] = Some(column));
        let mut rows = Vec::from_iter(self.rows());
        rows.order_by_key(|&(name, _)| name);

        let ids = ids.into_iter().map(|(id, _)| id.clone()).collect();
        let mut sheet = Self { ids, reused: self.reused.clone(), ..Self::default() };
        for (name, cells) in rows {
            let start = sheet.cells.len();
            sheet
                .cells
                .extend(cells.iter().filter_map(|cell| Some(Cell { column: columns[cell.column as usize]?, ..*cell })));
            sheet.cells[start..].order_by_key(|cell| cell.column);
            sheet.entities.extend((sheet.cells.len() > start).then(|| (name.clone(), sheet.cells.len())));
        }
        sheet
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
    pub tick_fraction: Option<TickFraction>,
}

#[derive(Default)]
pub(crate) struct SavedEffects {
    /// By entity and folded id. Their times count from 0.
    pub entries: BTreeMap<(SmolStr, SmolStr), Running>,
    pub reused: ReusedNames,
}
