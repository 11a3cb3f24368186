//! The tagged value that flags hold, and that changes and lists carry.

use std::fmt;

use smol_str::SmolStr;

use super::{Error, Named, Result, error};

#[derive(Clone, Debug, Default, PartialEq)]
#[repr(u32)] // A tag of its own is quicker to read than one packed into the text.
pub enum Value {
    /// An unset flag.
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(SmolStr),
}

impl Value {
    /// An int, or a float that is exactly one.
    pub fn whole(&self) -> Option<i64> {
        match *self {
            Self::Int(whole) => Some(whole),
            // Through `i128`, since a cast to `i64` saturates and would pass 2^63 for exact.
            Self::Float(float) if float.fract() == 0.0 => (float as i128).try_into().ok(),
            _ => None,
        }
    }

    /// An int or a float, as a float.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    pub(crate) fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// The two words that the state hash takes for this value.
    pub(crate) fn words(&self) -> [u64; 2] {
        match self {
            Self::None => [0, 0],
            Self::Bool(value) => [1, (*value).into()],
            Self::Int(value) => [2, value.cast_unsigned()],
            Self::Float(value) => [3, value.to_bits()],
            Self::Text(value) => [4, super::names::digest(value)],
        }
    }
}

/// A row of a list. Lists fill the parts that they have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub entity: Named,
    pub id: Named,
    pub value: Value,
}

/// Refuses NaN and infinity, and turns −0 into 0 so that equal values have equal bits.
#[inline(always)]
pub(crate) fn finite(number: f64) -> Result<f64> {
    if number.is_finite() { Ok(number + 0.0) } else { Err(not_finite(number)) }
}

#[cold]
fn not_finite(number: f64) -> Error {
    error!(InvalidArgument, "{number} is not a finite number")
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("unset"),
            Self::Bool(value) => write!(formatter, "{value}"),
            Self::Int(value) => write!(formatter, "{value}"),
            Self::Float(value) => write!(formatter, "{value:?}"),
            Self::Text(value) => write!(formatter, "\"{:.200}\"", value.as_str()),
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}
