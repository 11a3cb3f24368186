//! What the ledger and attributes share. Each is a sheet: a number for each entity (a row) and id (a column).

use std::fmt::Display;

use super::Registered;
use crate::base::{Result, Store, Value, error};
use crate::storage::{Blank, Row};

/// Marks the column of a loaded value whose id is not registered. Its other bits are an index among the kept ids.
pub(crate) const KEPT: u32 = 1 << 31;

#[derive(Clone, Default)]
pub(crate) struct Entity {
    /// By [`Sheet::ROW`]. A column is an index in the sheet's catalog, or has the [`KEPT`] bit.
    pub rows: [Row; 2],
    /// The revision in which a base last changed.
    pub revision: u64,
}

impl Blank for Entity {
    fn is_blank(&self) -> bool {
        self.rows.iter().all(Row::is_empty)
    }
}

pub(crate) trait Number: Copy + PartialEq + Into<Value> {
    fn to_bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;
}

impl Number for i64 {
    fn to_bits(self) -> u64 {
        self.cast_unsigned()
    }

    fn from_bits(bits: u64) -> Self {
        bits.cast_signed()
    }
}

impl Number for f64 {
    fn to_bits(self) -> u64 {
        self.to_bits()
    }

    fn from_bits(bits: u64) -> Self {
        Self::from_bits(bits)
    }
}

/// The definition of one column of a sheet.
pub(crate) trait Sheet: Registered + 'static {
    type Number: Number;
    const STORE: Store;
    /// Which of an entity's rows is this sheet's.
    const ROW: usize;

    /// What an untouched cell reads.
    fn untouched(&self) -> Self::Number;

    /// Applies the fixed bounds.
    fn clamp(&self, value: Self::Number) -> Self::Number;
}

/// Refuses crossed bounds, and a starting value outside them.
pub(super) fn check_bounds<T: Copy + PartialOrd + Display>(
    [field, noun]: [&str; 2],
    start: T,
    min: Option<T>,
    max: Option<T>,
) -> Result<()> {
    match (min, max) {
        (Some(min), Some(max)) if min > max => {
            Err(error!(InvalidDefinition, "min {min} is above max {max}").in_field("min"))
        }
        (Some(min), _) if start < min => {
            Err(error!(InvalidDefinition, "the {noun} {start} is below min {min}").in_field(field))
        }
        (_, Some(max)) if start > max => {
            Err(error!(InvalidDefinition, "the {noun} {start} is above max {max}").in_field(field))
        }
        _ => Ok(()),
    }
}
