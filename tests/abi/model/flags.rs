//! The naive model of flags, declared or not.

use tally::ErrorKind::{Declined, InvalidArgument, UnknownId};
use tally::{Cause, FlagDefinition, Store, Value};

use super::naive::{Model, Outcome, State, storable};
use super::renames::{saved_history, sort_superseded};

/// The value in the default's kind. The test's numbers are exact if their digits are the same.
fn fitted(declared: &FlagDefinition, value: &Value) -> Option<Value> {
    match (value, &declared.default) {
        (Value::Int(whole), Value::Float(_)) => {
            (format!("{:.0}", *whole as f64) == whole.to_string()).then_some(Value::Float(*whole as f64))
        }
        (Value::Float(float), Value::Int(_)) => {
            format!("{float:.0}").parse().ok().filter(|_| float.round() == *float).map(Value::Int)
        }
        (Value::None, _) | (Value::Bool(_), Value::Bool(_)) | (Value::Text(_), Value::Text(_)) => Some(value.clone()),
        (Value::Int(_), Value::Int(_)) | (Value::Float(_), Value::Float(_)) => Some(value.clone()),
        _ => None,
    }
}

impl Model {
    pub fn flag(&self, flag: &str) -> Value {
        let default = || self.declared.get(flag).map(|declared| &declared.default);
        self.state.flags.get(flag).or_else(default).cloned().unwrap_or_default()
    }

    /// The declaration that has or had the key, and the key's position among its keys.
    fn owner(&self, flag: &str) -> Option<(&FlagDefinition, usize)> {
        self.declared
            .values()
            .find_map(|own| Some((own, [&own.key].into_iter().chain(&own.former_keys).position(|key| key == flag)?)))
    }

    fn converted(&self, flag: &str, value: &Value) -> Outcome<Value> {
        let value = storable(value)?;
        self.declared.get(flag).map_or(Some(value.clone()), |declared| fitted(declared, &value)).ok_or(InvalidArgument)
    }

    /// What a write would store.
    pub fn writable(&self, flag: &str, value: &Value) -> Outcome<Value> {
        let value = self.converted(flag, value)?;
        let is_allowed = self.declared.contains_key(flag)
            || value == Value::None && self.state.flags.contains_key(flag)
            || !self.is_declared_only && self.owner(flag).is_none();
        if is_allowed { Ok(value) } else { Err(UnknownId) }
    }

    pub fn set_flag(&mut self, flag: &str, value: &Value) -> Outcome<Value> {
        let (old, value) = (self.flag(flag), self.writable(flag, value)?);
        let cause = if value == Value::None { Cause::Reset } else { Cause::Set };
        self.state.flags.insert(flag.into(), value);
        self.state.flags.retain(|_, value| *value != Value::None);
        self.raise(Store::Flags, ("".into(), flag.into()), old, self.flag(flag), cause);
        Ok(self.flag(flag))
    }

    pub fn require(&self, flag: &str, wanted: &Value) -> Outcome<Value> {
        self.converted(flag, wanted).and_then(|_| self.writable(flag, &Value::None))?;
        let passes = match (self.flag(flag), self.converted(flag, wanted)?) {
            (_, Value::None) => !self.state.flags.contains_key(flag),
            (Value::None, Value::Bool(false) | Value::Int(0) | Value::Float(0.0)) => true,
            (Value::None, Value::Text(text)) => text.is_empty(),
            (held, wanted) => held == wanted,
        };
        passes.then(|| self.flag(flag)).ok_or(Declined)
    }

    pub fn declare(&mut self, definition: FlagDefinition) {
        self.declared.insert(definition.key.to_string(), definition);
        self.conform_flags();
    }

    /// As if the world loaded its own flags, in which no rename applies.
    pub fn conform_flags(&mut self) {
        let mut state = self.state.clone();
        self.place_flags(&mut state);
        sort_superseded(&mut state.superseded);
        self.state = state;
    }

    /// Gives each saved flag its present key and kind, or else keeps it aside.
    pub fn place_flags(&self, saved: &mut State) {
        let mut entries = Vec::new();
        for (key, value) in std::mem::take(&mut saved.flags) {
            let names = saved_history(&self.state.renames.flags, &saved.renames.flags, &key);
            let (rank, name, fitted) = match self.owner(names[names.len() - 1]) {
                Some((declared, rank)) => (rank, declared.key.to_string(), fitted(declared, &value)),
                None => (0, names[names.len() - 1].to_owned(), Some(value.clone())),
            };
            entries.push(((rank, names.len()), name, fitted, key.as_str().into(), value));
        }
        entries.sort_by_key(|entry| entry.0);
        for (_, name, fitted, key, value) in entries {
            match fitted.filter(|_| !saved.flags.contains_key(&name)) {
                Some(fitted) => _ = saved.flags.insert(name, fitted),
                None => saved.superseded.push((Store::Flags, ("".into(), key), value)),
            }
        }
    }
}
