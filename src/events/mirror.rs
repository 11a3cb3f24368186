//! A copy of some entities' values, in memory that a binding may read at any time with no call and no lock.
//!
//! Each commit writes through to it. Only a replacement, a definition or a new name makes a binding ask again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Relaxed, Release};

use parking_lot::Mutex;

use crate::state::CellEdit;
use crate::storage::{Catalog, Item};
use crate::stores::{Entity, Number, Sheet};

/// How many of a sheet's first columns are mirrored.
pub(crate) const COLUMNS: usize = 256;
/// Entities with a higher index are not mirrored, so that the list of rows never takes long to grow.
const ENTITIES: u32 = 1 << 18;
/// The words in a slab, and the most slabs that one sheet takes: 16 MB.
const SLAB: usize = 1 << 13;
const SLABS: usize = 1 << 8;

pub(crate) type Words = &'static [AtomicU64];

/// A binding may hold a row's address for ever, so slabs are reused but never freed.
static SPARE: Mutex<Vec<Words>> = Mutex::new(Vec::new());

pub(super) fn leak_words(count: usize) -> Words {
    Vec::from_iter((0..count).map(|_| AtomicU64::new(0))).leak()
}

/// The rows of one sheet.
#[derive(Default)]
pub(super) struct Mirror {
    /// By the entity's index. Each row is followed by the position of its entity's version word.
    rows: Vec<Option<Words>>,
    /// The indexes in `rows` that are not `None`. A row that was given up is left empty there.
    used: Vec<u32>,
    /// Shared by all the names that the world does not hold.
    untouched: Option<Words>,
    given_up: Vec<Words>,
    slabs: Vec<Words>,
    /// How many words of the slabs are taken.
    taken: usize,
}

impl Mirror {
    /// The entity's values by column, or `None` if there is no room for them.
    pub fn row<D: Sheet>(&mut self, entity: Option<&Item<Entity>>, ids: &Catalog<D>, word: usize) -> Option<Words> {
        let untouched = match self.untouched {
            Some(row) => row,
            None => {
                let starts = Vec::from_iter(ids.ids.iter().take(COLUMNS).map(|id| id.value.untouched().to_bits()));
                let row = self.take(starts.len() + 1)?;
                row.iter().zip(starts).for_each(|(cell, bits)| cell.store(bits, Release));
                *self.untouched.insert(row)
            }
        };
        entity.map_or(Some(untouched), |entity| self.row_of(entity, D::ROW, untouched, word))
    }

    fn row_of(&mut self, entity: &Item<Entity>, sheet: usize, untouched: Words, word: usize) -> Option<Words> {
        let index = Some(entity.index()).filter(|&index| index < ENTITIES)?;
        if let Some(Some(row @ [_, ..])) = self.rows.get(index as usize) {
            return Some(row);
        }
        let (row, width) = (self.given_up.pop().or_else(|| self.take(untouched.len()))?, untouched.len() - 1);
        row.iter().zip(untouched).for_each(|(cell, start)| cell.store(start.load(Relaxed), Release));
        for cell in entity.value.rows[sheet].cells().take_while(|cell| (cell.column as usize) < width) {
            row[cell.column as usize].store(cell.bits, Release);
        }
        row[width].store(word as u64, Release);
        self.rows.resize(self.rows.len().max(index as usize + 1), None);
        if self.rows[index as usize].replace(row).is_none() {
            self.used.push(index);
        }
        Some(row)
    }

    pub fn write(&self, edit: &CellEdit) {
        if let Some(Some([values @ .., _])) = self.rows.get(edit.owner as usize)
            && let Some(value) = values.get(edit.column as usize)
        {
            value.store(edit.new, Release);
        }
    }

    /// For an index that has gone to another name. Returns the version word that must now outdate its former row.
    pub fn give_up(&mut self, index: u32) -> Option<usize> {
        let row = std::mem::take(self.rows.get_mut(index as usize)?.as_mut()?);
        row.last().map(|word| word.load(Relaxed) as usize).inspect(|_| self.given_up.push(row))
    }

    /// Gives up every row. All of them must be outdated before another is made.
    pub fn clear(&mut self) {
        self.used.drain(..).for_each(|index| self.rows[index as usize] = None);
        self.given_up.clear();
        (self.untouched, self.taken) = (None, 0);
    }

    fn take(&mut self, count: usize) -> Option<Words> {
        let start = if self.taken % SLAB + count <= SLAB { self.taken } else { self.taken.next_multiple_of(SLAB) };
        if start / SLAB == self.slabs.len() && self.slabs.len() < SLABS {
            // A binding reads a column before it learns that its row is outdated, and so may read past a narrow one.
            self.slabs.push(SPARE.lock().pop().unwrap_or_else(|| leak_words(SLAB + COLUMNS)));
        }
        let row = &self.slabs.get(start / SLAB)?[start % SLAB..][..count];
        self.taken = start + count;
        Some(row)
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        SPARE.lock().append(&mut self.slabs);
    }
}
