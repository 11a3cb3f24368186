//! The text that the naive model's state saves as.

use std::collections::BTreeSet;

use serde_json::json;
use tally::{Counter, Store, Value};

use super::naive::{Slot, State, Superseded};

impl State {
    /// The canonical text of a save, or of one section.
    pub fn save(&self, store: Store) -> String {
        let integer = |value: i64| if value.unsigned_abs() > 1 << 53 { json!(value.to_string()) } else { json!(value) };
        let ledger = |((entity, id), value): (&Slot, &i64)| {
            format!(r#"{{"entityId":"{entity}","quantityId":"{id}","value":{}}}"#, integer(*value))
        };
        let tagged = |value: &Value| {
            let (kind, value) = match value {
                Value::Bool(value) => ("bool", json!(value)),
                Value::Int(value) => ("int", integer(*value)),
                Value::Float(value) => ("float", json!(value)),
                Value::Text(value) => ("string", json!(value.as_str())),
                Value::None => unreachable!(),
            };
            format!(r#""kind":"{kind}","value":{value}"#)
        };
        let flag = |(key, value): (&String, &Value)| format!(r#"{{"key":{},{}}}"#, json!(key), tagged(value));
        let superseded = |(_, (entity, id), value): &Superseded| {
            let entity = if entity.is_empty() { String::new() } else { format!(r#""entityId":"{entity}","#) };
            format!(r#"{{{entity}"id":{},{}}}"#, json!(id.as_str()), tagged(value))
        };
        let section = |(name, text): (&String, &String)| json!({"name": name, "text": text}).to_string();
        let counter = |(id, &Counter { accumulator, smoothed, started }): (&String, &Counter)| {
            let (sum, rate) = (integer(accumulator), json!(smoothed));
            format!(r#"{{"resourceId":"{id}","accumulator":{sum},"smoothed":{rate},"started":{started}}}"#)
        };
        let base = |((entity, id), base): (&Slot, &f64)| {
            format!(r#"{{"entityId":"{entity}","attributeId":"{id}","base":{}}}"#, json!(base))
        };
        let entries: Vec<_> = match store {
            Store::Ledger => self.ledger.iter().map(ledger).collect(),
            Store::Flags => self.flags.iter().map(flag).collect(),
            Store::Consumption => self.counters.iter().map(counter).collect(),
            Store::Attributes => self.bases.iter().map(base).collect(),
            Store::Sections => self.sections.iter().map(section).collect(),
            Store::Effects => self.effects.iter().map(|(slot, running)| running.entry(slot)).collect(),
            Store::World => {
                let stores = [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes];
                let stores = stores.into_iter().chain((!self.sections.is_empty()).then_some(Store::Sections));
                let has_effects =
                    !self.effects.is_empty() || self.superseded.iter().any(|entry| entry.0 == Store::Effects);
                let stores = stores.chain(has_effects.then_some(Store::Effects));
                let sections =
                    Vec::from_iter(stores.map(|store| format!(r#""{store}":{}"#, self.save(store)))).join(",");
                return format!(r#"{{"format":"tally","formatVersion":2,"gameVersion":0,{sections}}}"#);
            }
        };
        let later = self.later_field(store);
        let lost = Vec::from_iter(self.superseded.iter().filter(|entry| entry.0 == store).map(superseded)).join(",");
        let lost = if lost.is_empty() { lost } else { format!(r#","superseded":[{lost}]"#) };
        let version = if later.is_some() || !lost.is_empty() { 2 } else { 1 };
        let phase = if store == Store::Consumption { format!(r#""tickPhase":{},"#, self.phase) } else { String::new() };
        format!(
            r#"{{"schemaVersion":{version},{phase}{}"entries":[{}]{lost}}}"#,
            later.unwrap_or_default(),
            entries.join(",")
        )
    }

    /// What a section holds that version 1 has no field for.
    fn later_field(&self, store: Store) -> Option<String> {
        let (renames, names): (_, BTreeSet<&str>) = match store {
            Store::Ledger => (&self.renames.entities, self.ledger.keys().map(|(entity, _)| entity.as_str()).collect()),
            Store::Attributes => {
                (&self.renames.entities, self.bases.keys().map(|(entity, _)| entity.as_str()).collect())
            }
            Store::Flags => (&self.renames.flags, self.flags.keys().map(String::as_str).collect()),
            Store::Sections => return None,
            Store::Effects => {
                (&self.renames.entities, self.effects.keys().map(|(entity, _)| entity.as_str()).collect())
            }
            _ => {
                let covered = (self.covered != self.phase).then(|| format!(r#""coveredTicks":{},"#, self.covered));
                let fraction = self.fraction.map(|(part, whole)| format!(r#""tickFraction":[{part},{whole}],"#));
                return covered.into_iter().chain(fraction).reduce(|first, second| first + &second);
            }
        };
        let reused = renames.iter().filter(|(from, _)| names.contains(from.as_str()));
        let reused: Vec<_> = reused.map(|(from, to)| json!({"from": from, "to": to})).collect();
        (!reused.is_empty()).then(|| format!(r#""reused":{},"#, json!(reused)))
    }
}
