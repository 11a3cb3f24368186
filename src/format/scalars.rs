//! JSON's single values. Numbers are read from their own digits, so that nothing is rounded on the way in.

use serde::Deserialize;
use serde::de::{Deserializer, Error};
use serde_json::value::RawValue;

use crate::base::Value;
use crate::base::value::finite;

/// `42`, `42.0`, `4.2e1` or `"42"`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Integer<T = i64>(pub T);

/// A finite number, bit for bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Float(pub f64);

/// A flag's `kind`, in a save or in a definitions file.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FlagKind {
    Bool,
    Int,
    Float,
    String,
}

impl FlagKind {
    pub fn read(self, raw: &RawValue) -> Result<Value, String> {
        let is_not = |noun| format!("{:.64} is not {noun}", raw.get());
        match self {
            Self::Bool => bool::deserialize(raw).map(Value::Bool).map_err(|_| is_not("true or false")),
            Self::Int => Integer::parse(raw).map(|number| Value::Int(number.0)),
            Self::Float => Float::parse(raw).map(|number| Value::Float(number.0)),
            Self::String => String::deserialize(raw).map(|text| text.as_str().into()).map_err(|_| is_not("text")),
        }
    }
}

/// A value that states no kind. A number with a point or an exponent is a float.
pub(crate) fn plain_value(raw: &RawValue) -> Result<Value, String> {
    let kind = match raw.get() {
        "true" | "false" => FlagKind::Bool,
        text if text.starts_with('"') => FlagKind::String,
        text if text.starts_with(['[', '{']) => return Err(format!("{text:.64} is not a bool, a number or a string")),
        text if text.contains(['.', 'e', 'E']) => FlagKind::Float,
        _ => FlagKind::Int,
    };
    kind.read(raw)
}

impl<T: TryFrom<i64>> Integer<T> {
    pub fn parse(raw: &RawValue) -> Result<Self, String> {
        let text = unquoted(raw);
        let wide = text.parse().or_else(|_| whole_decimal(text));
        let narrow = wide.and_then(|wide| T::try_from(wide).map_err(|_| OUT_OF_RANGE));
        narrow.map(Self).map_err(|fault| format!("{:.64} {fault}", raw.get()))
    }
}

impl Float {
    pub fn parse(raw: &RawValue) -> Result<Self, String> {
        let number = unquoted(raw).parse().ok().and_then(|number| finite(number).ok());
        number.map(Self).ok_or_else(|| format!("{:.64} is not a finite number", raw.get()))
    }
}

const OUT_OF_RANGE: &str = "is out of range";

fn unquoted(raw: &RawValue) -> &str {
    raw.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(raw.get())
}

fn whole_decimal(text: &str) -> Result<i64, &'static str> {
    const NO_INTEGER: &str = "is not an integer";
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    if whole.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(NO_INTEGER);
    }
    let exponent: i32 = exponent.parse().map_err(|_| NO_INTEGER)?;
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let power = i64::from(exponent) + whole.len() as i64 - significant.len() as i64;
    let power = u32::try_from(power).map_err(|_| NO_INTEGER)?;
    let magnitude = significant.parse::<i128>().ok().zip(10_i128.checked_pow(power));
    magnitude.and_then(|(digits, scale)| i64::try_from(sign * digits.checked_mul(scale)?).ok()).ok_or(OUT_OF_RANGE)
}

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Integer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Float {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
