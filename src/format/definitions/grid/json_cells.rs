//! Between a JSON value and the text of its cell, which is what a spreadsheet would hold.

use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::super::columns::Form;
use super::super::json::without_comments;

/// The plain text if typing that gives the same value, and otherwise the JSON as it is written.
pub(super) fn shown(form: Form, written: &str) -> String {
    let Ok(value) = serde_json::from_str::<Json>(written) else { return written.into() };
    let plain = match &value {
        Json::Null => return String::new(),
        Json::String(text) if form == Form::Text => return text.clone(),
        Json::String(text) => text.clone(),
        Json::Array(names) if form == Form::Names => Vec::from_iter(names.iter().filter_map(Json::as_str)).join(", "),
        Json::Object(bound) => bound.get("attribute").and_then(Json::as_str).unwrap_or_default().into(),
        _ => return written.into(),
    };
    let is_same =
        !plain.is_empty() && serde_json::from_str::<Json>(&to_json(form, &plain)).is_ok_and(|own| own == value);
    if is_same || value == json!([]) { plain } else { written.into() }
}

/// Always valid JSON. What the form cannot take becomes a string.
pub(super) fn to_json(form: Form, typed: &str) -> String {
    let (trimmed, bracketed) = (typed.trim(), format!("[{}]", typed.trim()));
    match form {
        Form::Text | Form::FlagKind => quoted(typed),
        Form::Names if trimmed.starts_with('[') && is_json(trimmed) => trimmed.into(),
        Form::Names => {
            let names = typed.split([',', '\n']).map(str::trim).filter(|name| !name.is_empty());
            format!("[{}]", Vec::from_iter(names.map(quoted)).join(", "))
        }
        Form::Json | Form::Modifiers if !trimmed.starts_with('[') && is_json(&bracketed) => bracketed,
        _ if trimmed != "null" && is_json(trimmed) => trimmed.into(),
        Form::Bound => format!("{{\"attribute\": {}}}", quoted(trimmed)),
        _ => quoted(typed),
    }
}

pub(super) fn quoted(text: &str) -> String {
    json!(text).to_string()
}

/// Whether the text is one JSON value. It may hold comments, but not at either end, where one could take in the
/// rest of its line.
fn is_json(typed: &str) -> bool {
    without_comments(typed)
        .is_ok_and(|plain| serde_json::from_str::<&RawValue>(&plain).is_ok_and(|raw| raw.get().len() == typed.len()))
}
