//! Names and values as text for people.

use std::borrow::Cow;

use crate::base::{Payload, Value};

/// Characters of a string that a row or a line shows.
const SHOWN_CHARACTERS: usize = 200;

/// Escapes, as JSON would, whatever could end a line, steer a terminal, or hide or reorder the text around it.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\n' => escaped.push_str("\\n"),
            '\t' => escaped.push_str("\\t"),
            _ if is_unprintable(character) => escaped.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => escaped.push(character),
        }
    }
    escaped.into()
}

fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(character, '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// A JSON string, so that "3" differs from 3 and the text can be typed back.
pub(super) fn quoted(text: &str) -> String {
    printable(&serde_json::Value::from(text).to_string()).into_owned()
}

/// Whether [`brief_string`] shows all of it.
pub(super) fn is_short(text: &str) -> bool {
    text.chars().nth(SHOWN_CHARACTERS).is_none()
}

pub(super) fn brief_string(text: &str) -> String {
    if is_short(text) { quoted(text) } else { quoted(&format!("{text:.SHOWN_CHARACTERS$}")) + "…" }
}

/// With nothing cut or rounded.
pub(super) fn exact(value: &Value) -> String {
    if let Value::Text(text) = value { quoted(text) } else { value.to_string() }
}

/// For a live view.
pub(super) fn brief(value: &Value) -> String {
    match value {
        Value::Text(text) => brief_string(text),
        Value::Float(number) => brief_float(*number),
        plain => plain.to_string(),
    }
}

/// An engine's 32-bit 0.1 arrives as 0.10000000149011612, and its author expects to see 0.1.
pub(super) fn brief_float(number: f64) -> String {
    let (double, single) = (format!("{number:?}"), number as f32);
    let is_widened = f64::from(single) == number && number.fract() != 0.0 && double.len() > f64::DIGITS as usize;
    if is_widened { format!("{single:?}") } else { double }
}

pub(super) fn label(entity: &str, id: &str) -> String {
    if entity.is_empty() { printable(id).into() } else { format!("{} / {}", printable(entity), printable(id)) }
}

pub(super) fn time_left(remaining: f64) -> String {
    let rounded = (remaining * 100.0).round() / 100.0;
    if remaining.is_finite() { format!("{} left", brief_float(rounded)) } else { "until removed".into() }
}

pub(super) fn brief_payload(payload: &Payload) -> String {
    match payload {
        Payload::Text(text) => brief_string(text),
        bytes => format!("{} bytes", bytes.as_bytes().len()),
    }
}

pub(super) fn payload_kind(payload: &Payload) -> &'static str {
    match payload {
        Payload::Text(_) => "text",
        Payload::Bytes(_) => "bytes",
        Payload::Encoded(_) => "encoded",
    }
}
