//! The ledger or the attributes in the compact form: the names, which cells there are, and then their values.
//!
//! Values go id by id, in as many bytes as that id's largest needs: first all their lowest bytes, then all their
//! second, and so on. Bytes that are alike then lie together, which is what the compressor looks for.

use smol_str::SmolStr;

use super::wire::{Reader, Writer};
use crate::base::names::{check_new, fold_new_id};
use crate::base::value::finite;
use crate::base::{Kind, Result, error};
use crate::state::SavedSheet;
use crate::storage::Cell;

/// Where one id's values lie among all the bytes of values.
#[derive(Clone, Copy, Default)]
struct Column {
    count: usize,
    width: usize,
    /// Where the next value's lowest byte is. Each of its other bytes is `count` further on.
    position: usize,
}

impl Column {
    /// The positions of the next value's bytes, from the lowest.
    fn next(&mut self) -> impl Iterator<Item = usize> + use<> {
        let Self { count, width, position } = *self;
        self.position += 1;
        (0..width).map(move |byte| position + byte * count)
    }
}

/// Places the columns one after another, and returns their bytes in all.
fn lay_out(columns: &mut [Column]) -> usize {
    columns.iter_mut().fold(0, |start: usize, column| {
        column.position = start;
        start.saturating_add(column.count.saturating_mul(column.width))
    })
}

/// Moves an integer's sign to its lowest bit, so that a small negative one is short too.
fn to_word(kind: Kind, bits: u64) -> u64 {
    if kind == Kind::Quantity { bits << 1 ^ (bits.cast_signed() >> 63).cast_unsigned() } else { bits }
}

fn from_word(kind: Kind, word: u64) -> Result<u64> {
    if kind == Kind::Quantity {
        Ok(word >> 1 ^ (word & 1).wrapping_neg())
    } else {
        finite(f64::from_bits(word)).map(f64::to_bits)
    }
}

/// `kind` is that of the sheet's ids.
pub(super) fn write(out: &mut Writer, kind: Kind, sheet: &SavedSheet) {
    out.list(&sheet.ids, |out, id| out.put(id.as_str()));
    out.list(&sheet.entities, |out, (name, _)| out.put(name.as_str()));

    // A row is its runs of neighbouring ids: how many ids each skips, and how many it has.
    let mut columns = vec![Column { width: 1, ..Column::default() }; sheet.ids.len()];
    for (_, cells) in sheet.rows() {
        let runs = || cells.chunk_by(|a, b| a.column + 1 == b.column);
        out.put(runs().count());
        runs().fold(0, |next, run| {
            out.put((run[0].column - next, run.len() as u32));
            run[0].column + run.len() as u32
        });
        for cell in cells {
            let column = &mut columns[cell.column as usize];
            column.count += 1;
            column.width = column.width.max(8 - to_word(kind, cell.bits).leading_zeros() as usize / 8);
        }
    }
    columns.iter().for_each(|column| out.put(column.width as u8));

    let start = out.0.len();
    out.0.resize(start + lay_out(&mut columns), 0);
    let values = &mut out.0[start..];
    for cell in &sheet.cells {
        let bytes = to_word(kind, cell.bits).to_le_bytes();
        columns[cell.column as usize].next().zip(bytes).for_each(|(position, byte)| values[position] = byte);
    }
}

pub(super) fn read(reader: &mut Reader, kind: Kind) -> Result<SavedSheet> {
    let mut sheet = SavedSheet::default();
    reader.named(|_, id| {
        sheet.ids.push(folded(kind, id)?);
        Ok(())
    })?;
    reader.named(|_, name| check_new(Kind::Entity, name).map(|()| sheet.entities.push((name.into(), 0))))?;

    let (mut columns, mut runs, mut count) = (vec![Column::default(); sheet.ids.len()], Vec::new(), 0_usize);
    for (name, end) in &mut sheet.entities {
        let mut next = 0_u32;
        reader.list(|reader| {
            let (skipped, length) = reader.take::<(u32, u32)>()?;
            let first = next.saturating_add(skipped);
            next = first.saturating_add(length);
            count = count.saturating_add(length as usize);
            // Each value takes a byte or more of what is still to come.
            if length == 0 || next as usize > columns.len() || count > reader.0.len() {
                return Err(error!(DamagedSave, "the entries of '{name}' do not fit the save"));
            }
            columns[first as usize..next as usize].iter_mut().for_each(|column| column.count += 1);
            runs.push(first..next);
            Ok(())
        })?;
        if next == 0 {
            return Err(error!(DamagedSave, "'{name}' has no entries"));
        }
        *end = count;
    }
    for (column, id) in columns.iter_mut().zip(&sheet.ids) {
        column.width = reader.take::<u8>()?.into();
        if column.count == 0 || !(1..=8).contains(&column.width) {
            return Err(error!(DamagedSave, "the values of '{id}' do not fit the save"));
        }
    }

    let values = reader.slice(lay_out(&mut columns))?;
    sheet.cells.reserve_exact(count);
    for column in runs.into_iter().flatten() {
        let bytes = columns[column as usize].next().map(|position| u64::from(values[position]));
        let bits = from_word(kind, bytes.enumerate().fold(0, |word, (at, byte)| word | byte << (8 * at)))?;
        sheet.cells.push(Cell { column, bits });
    }
    Ok(sheet)
}

/// Refuses an id that is not folded, since two spellings of one id would pass for two ids.
pub(crate) fn folded(kind: Kind, id: &str) -> Result<SmolStr> {
    Some(fold_new_id(kind, id)?)
        .filter(|folded| folded == id)
        .ok_or_else(|| error!(DamagedSave, "the id '{id}' is not folded"))
}
