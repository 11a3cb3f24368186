//! `show`, `diff` and `convert`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use tally::{Difference, SaveContents, SavedValue, SlotHeader, Value};

use crate::Verdict;
use crate::output::{Output, complain};

/// Past this, a parser that knows only doubles would round an integer.
const EXACT_IN_DOUBLE: u64 = 1 << 53;

pub fn show(path: &Path, output: &mut Output) -> Result<Verdict> {
    let save = SaveContents::read_file(path)?;
    let (form, info) = (if save.is_compact { "compact" } else { "JSON" }, save.info);
    if output.is_json {
        let slot = json!(save.slot.as_ref().map(|(name, header)| slot_json(name, header)));
        let versions = format!(r#""formatVersion":{},"gameVersion":{}"#, info.format_version, info.game_version);
        let opening = format!(r#""form":"{}",{versions},"slot":{slot},"values""#, form.to_lowercase());
        list_json(output, &opening, save.values().map(|SavedValue { store, entity, id, field, value }| {
            json!({"store": store.to_string(), "entity": *entity, "id": *id, "field": field, "value": tagged(&value)})
        }));
        return Ok(Verdict::Clean);
    }
    output.line(format_args!("{form} save, format {}, game version {}", info.format_version, info.game_version));
    if let Some((name, SlotHeader { title, saved_at, fields, thumbnail })) = &save.slot {
        output.line(format_args!("slot {}: {}, saved at {saved_at} (Unix ms)", json!(name), json!(title)));
        fields.iter().for_each(|(name, value)| output.line(format_args!("slot field {name}: {}", plain(value))));
        output.line(format_args!("slot thumbnail: {} bytes", thumbnail.len()));
    }
    save.values().for_each(|value| output.line(value));
    Ok(Verdict::Clean)
}

pub fn diff(old: &Path, new: &Path, output: &mut Output) -> Result<Verdict> {
    let diff = SaveContents::read_file(old)?.diff(&SaveContents::read_file(new)?, 0);
    if output.is_json {
        list_json(output, r#""differences""#, diff.differences.iter().map(difference_json));
    } else {
        diff.differences.iter().for_each(|difference| output.line(difference));
    }
    Ok(Verdict::clean_if(diff.total == 0))
}

pub fn convert(from: &Path, to: &Path, output: &mut Output) -> Result<Verdict> {
    let warnings = SaveContents::read_file(from)?.write_file(to)?;
    warnings.iter().for_each(|warning| complain(format_args!("warning: {warning}")));
    output.report(json!({"written": to.to_string_lossy(), "warnings": warnings}), [format!("wrote {}", to.display())]);
    Ok(Verdict::Clean)
}

/// An object whose last member is a list. It goes out an item at a time, since a save may hold millions.
fn list_json(output: &mut Output, opening: &str, items: impl Iterator<Item = serde_json::Value>) {
    output.line(format_args!("{{{opening}:["));
    let mut items = items.peekable();
    while let Some(item) = items.next() {
        output.line(format_args!("{item}{}", if items.peek().is_some() { "," } else { "" }));
    }
    output.line("]}");
}

fn difference_json(Difference { store, entity, id, field, old, new }: &Difference) -> serde_json::Value {
    let [old, new] = [old, new].map(tagged);
    json!({"store": store.to_string(), "entity": **entity, "id": **id, "field": field, "old": old, "new": new})
}

fn slot_json(name: &str, SlotHeader { title, saved_at, fields, thumbnail }: &SlotHeader) -> serde_json::Value {
    let fields = serde_json::Map::from_iter(fields.iter().map(|(name, value)| (name.to_string(), tagged(value))));
    json!({"name": name, "title": title, "savedAt": saved_at, "fields": fields, "thumbnailBytes": thumbnail.len()})
}

/// With its kind, since many parsers cannot tell 1 from 1.0.
fn tagged(value: &Value) -> serde_json::Value {
    match value {
        Value::None => json!(null),
        Value::Bool(value) => json!({"bool": value}),
        Value::Int(value) if value.unsigned_abs() > EXACT_IN_DOUBLE => json!({"int": value.to_string()}),
        Value::Int(value) => json!({"int": value}),
        Value::Float(value) => json!({"float": value}),
        Value::Text(value) => json!({"string": **value}),
    }
}

fn plain(value: &Value) -> String {
    if let Value::Text(text) = value { json!(**text).to_string() } else { value.to_string() }
}
