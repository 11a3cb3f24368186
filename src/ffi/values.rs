//! The tagged value that flags, changes, lists and steps share.

use super::pointers::{require, unknown_constant};
use super::tally_text;
use crate::{Result, Value};

/// An unset flag.
pub const TALLY_VALUE_NONE: u32 = 0;
pub const TALLY_VALUE_BOOL: u32 = 1;
pub const TALLY_VALUE_INT: u32 = 2;
pub const TALLY_VALUE_FLOAT: u32 = 3;
pub const TALLY_VALUE_STRING: u32 = 4;

/// Only the field that `kind` names counts.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_value {
    /// A TALLY_VALUE_ constant.
    pub kind: u32,
    /// An int, or a bool as 0 or not 0.
    pub integer: i64,
    pub number: f64,
    pub text: tally_text,
}

impl tally_value {
    /// Reads only the field that counts: a wide read would stall until the caller's writes reach the cache.
    #[inline(always)]
    pub(super) unsafe fn read(value: *const Self) -> Result<Value> {
        require(value, "the value")?;
        match (&raw const (*value).kind).read_unaligned() {
            TALLY_VALUE_NONE => Ok(Value::None),
            TALLY_VALUE_BOOL => Ok(Value::Bool((&raw const (*value).integer).read_unaligned() != 0)),
            TALLY_VALUE_INT => Ok(Value::Int((&raw const (*value).integer).read_unaligned())),
            TALLY_VALUE_FLOAT => Ok(Value::Float((&raw const (*value).number).read_unaligned())),
            TALLY_VALUE_STRING => (&raw const (*value).text).read_unaligned().owned("the string").map(Value::Text),
            other => Err(unknown_constant(other, "kind of value")),
        }
    }
}

/// A string points into the value.
impl From<&Value> for tally_value {
    fn from(value: &Value) -> Self {
        let none = Self::default();
        match value {
            Value::None => none,
            Value::Bool(value) => Self { kind: TALLY_VALUE_BOOL, integer: (*value).into(), ..none },
            Value::Int(value) => Self { kind: TALLY_VALUE_INT, integer: *value, ..none },
            Value::Float(value) => Self { kind: TALLY_VALUE_FLOAT, number: *value, ..none },
            Value::Text(value) => Self { kind: TALLY_VALUE_STRING, text: value.as_str().into(), ..none },
        }
    }
}
