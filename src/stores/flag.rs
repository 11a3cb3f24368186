//! What a flag may hold.

use crate::base::value::finite;
use crate::base::{Result, Value, error, limits};
use crate::storage::Blank;

impl Blank for Value {
    fn is_blank(&self) -> bool {
        matches!(self, Self::None)
    }
}

/// Checks a value that is about to be stored.
pub(crate) fn storable(value: Value) -> Result<Value> {
    match value {
        Value::Float(number) => finite(number).map(Value::Float),
        Value::Text(text) if text.len() > limits::FLAG_STRING_BYTES => {
            Err(error!(Limit, "the string is {} bytes long; the limit is {}", text.len(), limits::FLAG_STRING_BYTES))
        }
        value => Ok(value),
    }
}
