//! From a cell's text to the value of a field.

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value as Json, json};

use super::cells::{Notation, Numeral, is_formula_error, narrowed, truth};
use super::columns::Form;
use super::entry::without_position;
use crate::base::Value;

impl Notation {
    /// As JSON would have it. A number is given as a string, so that nothing rounds it on the way.
    ///
    /// `kind` is the row's cell of that heading.
    pub fn read_known(&self, text: &str, form: Form, kind: Option<&str>) -> Result<Box<RawValue>, String> {
        let (text, kind) = (check_formula(text)?, kind.map(flag_kind));
        let value = match (form, kind.as_deref()) {
            (Form::Text, _) | (Form::FlagDefault, Some("string")) => json!(text),
            (Form::Integer, _) | (Form::FlagDefault, Some("int")) => json!(self.read_number(text, true)?),
            (Form::Bound, _) if Numeral::parse(text).is_none() => json!({"attribute": text}),
            (Form::Float | Form::Bound, _) | (Form::FlagDefault, Some("float")) => {
                json!(self.read_number(text, false)?)
            }
            (Form::Names, _) => {
                text.split([',', ';', '|', '\n']).map(str::trim).filter(|name| !name.is_empty()).collect()
            }
            (Form::FlagKind, _) => json!(flag_kind(text)),
            (Form::FlagDefault, Some("bool")) => match text.to_lowercase().as_str() {
                "1" | "yes" => json!(true),
                "0" | "no" => json!(false),
                _ => json!(truth(text).ok_or("it is neither true nor false")?),
            },
            (Form::FlagDefault, _) => match self.read_any(text)? {
                Value::Bool(value) => json!(value),
                Value::Int(value) => json!(value),
                Value::Float(value) => json!(value),
                _ => json!(text),
            },
            (Form::Modifiers, _) if !text.starts_with(['[', '{']) => {
                let items = text.split([';', '|', '\n']).flat_map(|part| part.split(", ")).map(str::trim);
                items.filter(|item| !item.is_empty()).map(|item| self.read_modifier(item)).collect::<Result<_, _>>()?
            }
            (Form::Json | Form::Modifiers, _) => {
                let list = if text.starts_with('[') { text.into() } else { format!("[{text}]") };
                let example = if form == Form::Json { r#"{"attribute": "health", "amount": -3}"# } else { "speed +2" };
                return RawValue::from_string(list)
                    .map_err(|cause| format!("it is not JSON: {}; an example is {example}", without_position(&cause)));
            }
        };
        to_raw_value::<Json>(&value).map_err(|cause| cause.to_string())
    }

    /// `speed +2`, or `damage +10%`.
    fn read_modifier(&self, text: &str) -> Result<Json, String> {
        let (text, kind) = text.strip_suffix('%').map_or((text, "flat"), |rest| (rest.trim_end(), "percent"));
        let (attribute, number) = (text.rsplit_once(' ').filter(|(_, number)| Numeral::parse(number).is_some()))
            .ok_or("write each modifier as an attribute and a number, as in `speed +2; damage +10%`")?;
        Ok(json!({"attribute": attribute.trim_end(), "value": self.read_number(number, false)?, "kind": kind}))
    }

    pub fn read_number(&self, text: &str, must_be_whole: bool) -> Result<String, String> {
        let numeral = Numeral::parse(text).ok_or("it is not a number")?;
        if must_be_whole && numeral.is_percentage {
            return Err("it is a percentage, and an integer is needed".into());
        }
        let number = self.read(numeral, must_be_whole)?;
        if must_be_whole && number.contains('.') && number.contains('e') {
            return Err("the spreadsheet may have rounded it; format the cell to show every digit".into());
        }
        Ok(number)
    }

    /// A cell whose kind nothing declares. Digits that a number would not keep, as in `007`, stay text.
    pub fn read_any(&self, text: &str) -> Result<Value, String> {
        let is_padded = matches!(narrowed(check_formula(text)?).as_bytes(), [b'0', b'0'..=b'9', ..]);
        let Some(numeral) = Numeral::parse(text).filter(|_| !is_padded) else {
            return Ok(truth(text).map_or_else(|| text.into(), Value::Bool));
        };
        let number = self.read(numeral, false)?;
        let value = match number.contains(['.', 'e']) {
            true => number.parse().ok().filter(|float: &f64| float.is_finite()).map(Value::Float),
            false => number.parse().ok().map(Value::Int),
        };
        Ok(value.unwrap_or_else(|| text.into()))
    }
}

fn check_formula(text: &str) -> Result<&str, String> {
    if is_formula_error(text) { Err("the cell's formula failed".into()) } else { Ok(text) }
}

fn flag_kind(text: &str) -> String {
    match text.to_lowercase().as_str() {
        "boolean" => "bool",
        "integer" => "int",
        "text" => "string",
        other => other,
    }
    .into()
}
