//! Numbers read from their own digits, so that nothing is rounded on the way in.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::value::RawValue;

use crate::base::value::finite;

/// `42`, `42.0`, `4.2e1` or `"42"`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Integer<T = i64>(pub T);

/// A finite number, bit for bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Float(pub f64);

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
