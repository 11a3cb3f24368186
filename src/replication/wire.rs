//! The numbers, names and lists of a message's body. All else is written as in a compact save.
//!
//! A body has these parts, in order: definitions, whole entities, changed quantities, changed bases, flags, sections,
//! globals, bearers and counters.

use smol_str::SmolStr;

use crate::base::names::check_new;
use crate::base::value::finite;
use crate::base::{Error, Kind, Result, error, limits};
use crate::format::compact::{Reader, Writer};
use crate::stores::{QuantityDefinition, Sheet};

/// What follows an item's index. It takes the two lowest bits of the item's position in its list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// The item was removed or hidden. For an entity, a bool follows that says whether it was removed.
    Gone,
    /// The entity is there, but has no value in view. Nothing follows.
    Emptied,
    /// The item's name follows, and then all that it holds.
    Named,
    /// The client has the name already. All that the item holds follows.
    Known,
}

/// The most bytes that a name takes from the one before it, so that a short message cannot stand for much text.
const SHARED_BYTES: usize = 32;

/// The bits of the byte that says which of the world's globals follow.
pub(super) const HAS_CLOCK: u8 = 1;
pub(super) const HAS_PHASE: u8 = 2;
pub(super) const HAS_KEPT_ASIDE: u8 = 4;

/// The code of a cell that has no value.
const UNTOUCHED: u64 = 0;
/// A negative quantity follows, with its bits inverted, or a base as an `f32`.
const SHORT: u64 = 1;
/// A base follows, as an `f64`.
const LONG: u64 = 2;
/// A code from this one on is itself the value: a whole number, plus `PLAIN`.
const PLAIN: u64 = 3;
/// Every whole number below it is exactly an `f64`.
const WHOLE_FLOATS: u64 = 1 << 53;

/// A list of ascending positions. Each is written as its distance from the one before, and 0 ends the list.
#[derive(Default)]
pub(super) struct List {
    next: u64,
    last_name: Vec<u8>,
}

impl List {
    pub fn write(&mut self, out: &mut Writer, position: u64) {
        out.number(position - self.next + 1);
        self.next = position + 1;
    }

    pub fn write_item(&mut self, out: &mut Writer, index: u32, form: Form) {
        self.write(out, u64::from(index) << 2 | form as u64);
    }

    pub fn write_name(&mut self, out: &mut Writer, name: &str) {
        let shared = name.bytes().zip(&self.last_name).take(SHARED_BYTES).take_while(|(a, b)| a == *b).count();
        out.put(shared);
        out.bytes(&name.as_bytes()[shared..]);
        name.as_bytes().clone_into(&mut self.last_name);
    }

    pub fn end(self, out: &mut Writer) {
        out.0.push(0);
    }

    pub fn read(&mut self, reader: &mut Reader) -> Result<Option<u64>> {
        let Some(skipped) = reader.take::<u64>()?.checked_sub(1) else { return Ok(None) };
        self.next = self.next.checked_add(skipped + 1).ok_or_else(out_of_range)?;
        Ok(Some(self.next - 1))
    }

    pub fn read_item(&mut self, reader: &mut Reader) -> Result<Option<(u32, Form)>> {
        let Some(position) = self.read(reader)? else { return Ok(None) };
        let form = [Form::Gone, Form::Emptied, Form::Named, Form::Known][(position % 4) as usize];
        Ok(Some((index(position >> 2)?, form)))
    }

    pub fn read_name(&mut self, reader: &mut Reader, kind: Kind) -> Result<SmolStr> {
        let shared = reader.take::<usize>()?;
        if shared > self.last_name.len().min(SHARED_BYTES) {
            return Err(out_of_range());
        }
        self.last_name.truncate(shared);
        self.last_name.extend_from_slice(reader.take()?);
        let name = str::from_utf8(&self.last_name).map_err(|cause| error!(BadMessage, "a name is no text: {cause}"))?;
        check_new(kind, name).map(|()| name.into())
    }
}

pub(super) fn index(number: u64) -> Result<u32> {
    if number < limits::NAMES as u64 { Ok(number as u32) } else { Err(out_of_range()) }
}

pub(super) fn out_of_range() -> Error {
    error!(BadMessage, "a number is out of range")
}

/// Small whole numbers are short, in either sheet.
pub(super) fn write_cell(out: &mut Writer, row: usize, bits: Option<u64>) {
    let Some(bits) = bits else { return out.number(UNTOUCHED) };
    let float = f64::from_bits(bits);
    match row {
        QuantityDefinition::ROW if bits.cast_signed() >= 0 => out.number(PLAIN + bits),
        QuantityDefinition::ROW => {
            out.number(SHORT);
            out.number(!bits);
        }
        _ if float as u64 as f64 == float && (float as u64) < WHOLE_FLOATS => out.number(PLAIN + float as u64),
        _ if f64::from(float as f32) == float => {
            out.number(SHORT);
            out.put(float as f32);
        }
        _ => {
            out.number(LONG);
            out.put(float);
        }
    }
}

pub(super) fn read_cell(reader: &mut Reader, row: usize) -> Result<Option<u64>> {
    Ok(Some(match (reader.take::<u64>()?, row) {
        (UNTOUCHED, _) => return Ok(None),
        (SHORT, QuantityDefinition::ROW) => !reader.take::<u64>()?,
        (LONG, QuantityDefinition::ROW) => return Err(out_of_range()),
        (code, QuantityDefinition::ROW) => code - PLAIN,
        (SHORT, _) => finite(reader.take::<f32>()?.into())?.to_bits(),
        (LONG, _) => reader.float()?.to_bits(),
        (code, _) => ((code - PLAIN) as f64).to_bits(),
    }))
}
