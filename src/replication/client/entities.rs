//! Reading the ledger's and the attributes' values.

use super::indexes::Indexes;
use crate::base::{Key, Result, Store};
use crate::format::compact::{self, Reader};
use crate::replication::definitions::{check_unclaimed, kind_of};
use crate::replication::place::{SHEETS, Table, WHOLE, definition, place};
use crate::replication::wire::{self, List, read_cell};
use crate::state::Journal;
use crate::storage::Cell;

/// The key of the replica's own definition for one of the server's.
pub(super) fn own_id(ids: &Indexes, store: Store, index: u64) -> Result<Key> {
    ids.get(definition(store, wire::index(index)?)).map(|id| id.key)
}

/// Reads whole entities.
#[derive(Default)]
pub(super) struct Rows {
    /// The cells of the entity that was read last, under the replica's own columns.
    pub cells: [Vec<Cell>; 2],
    /// Whether this list has had a kept id in each sheet. The first makes the journal save that sheet's kept ids.
    has_kept_ids: [bool; 2],
}

impl Rows {
    pub fn read(&mut self, reader: &mut Reader, journal: &mut Journal, ids: &Indexes) -> Result<()> {
        if reader.take()? {
            for (row, (cells, store)) in self.cells.iter_mut().zip(SHEETS).enumerate() {
                let mut list = List::default();
                cells.clear();
                while let Some(column) = list.read(reader)? {
                    cells.push(Cell { column: own_id(ids, store, column)?.index(), bits: 0 });
                }
                reader.list(|reader| {
                    let id = compact::folded(kind_of(store), reader.take()?)?;
                    check_unclaimed(&journal.definitions, store, &id)?;
                    if !std::mem::replace(&mut self.has_kept_ids[row], true) {
                        journal.save_kept_ids(row);
                    }
                    journal.kept_column(row, &id).map(|column| cells.push(Cell { column, bits: 0 }))
                })?;
            }
        }
        for (row, cells) in self.cells.iter_mut().enumerate() {
            for cell in cells {
                cell.bits = read_cell(reader, row)?.ok_or_else(wire::out_of_range)?;
            }
        }
        Ok(())
    }
}

/// The changed cells of entities that the replica has.
pub(super) fn cells(
    reader: &mut Reader,
    journal: &mut Journal,
    ids: &Indexes,
    names: &Indexes,
    row: usize,
) -> Result<()> {
    let (width, mut list) = (reader.take::<u64>()?, List::default());
    while width > 0
        && let Some(position) = list.read(reader)?
    {
        let entity = names.get(place(Table::Entities, wire::index(position / width)?, WHOLE))?.key;
        journal.take_cell(row, entity, own_id(ids, SHEETS[row], position % width)?, read_cell(reader, row)?)?;
    }
    Ok(())
}
