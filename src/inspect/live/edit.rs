//! Writing what someone typed. Each edit is an ordinary write, with its bounds and its handlers.

use crate::base::{Error, Payload, Result, Store, Value, error};
use crate::inspect::text::{brief_string, label};
use crate::state::Step;
use crate::stores::{Application, Counter};
use crate::world::World;

impl World {
    /// Sets a value from typed text, whether or not it has a row. A store that has no entities ignores `entity`.
    ///
    /// A flag keeps its kind. A new one takes it from the text: `true`, `1`, `1.0`, or else a string.
    pub fn edit_value(self, store: Store, entity: &str, id: &str, text: &str) -> Result<()> {
        let about = |error: Error| error.within(label(if store.has_entities() { entity } else { "" }, id));
        match store {
            Store::World => Err(no_values()),
            Store::Ledger => self.ledger().set(entity, id, int(text).map_err(about)?).map(drop),
            Store::Attributes => self.attributes().set_base(entity, id, float(text).map_err(about)?).map(drop),
            Store::Flags => self.flags().set(id, flag(text, &self.flags().get(id)?).map_err(about)?).map(drop),
            Store::Consumption => {
                let (smoothed, counter) = (float(text).map_err(about)?, self.consumption().counter(id)?);
                self.consumption().set_counter(id, Counter { smoothed, started: true, ..counter })
            }
            Store::Sections => match self.sections().get(id)? {
                None | Some(Payload::Text(_)) => self.sections().set(id, string(text).as_str()),
                Some(_) => Err(about(error!(InvalidArgument, "it holds bytes, which cannot be typed"))),
            },
            Store::Effects => self.set_stacks(entity, id, int(text).map_err(about)?),
        }
    }

    /// Makes a value untouched, unsets a flag, zeroes a counter, or removes an effect or a section.
    pub fn reset_value(self, store: Store, entity: &str, id: &str) -> Result<()> {
        match store {
            Store::World => Err(no_values()),
            Store::Ledger => self.ledger().reset(entity, id).map(drop),
            Store::Attributes => self.attributes().reset_base(entity, id).map(drop),
            Store::Flags => self.flags().unset(id).map(drop),
            Store::Consumption => self.consumption().set_counter(id, Counter::default()),
            Store::Sections => self.sections().remove(id).map(drop),
            Store::Effects => self.effects().remove(entity, id).map(drop),
        }
    }

    fn set_stacks(self, entity: &str, id: &str, wanted: i64) -> Result<()> {
        let (held, most) = (self.effects().status(entity, id)?.stacks, self.effects().definition(id)?.max_stacks);
        let stacks = wanted.clamp(0, most.into()) as u32;
        if stacks < held {
            return self.effects().keep_newest(entity.into(), id.into(), stacks).map(drop);
        }
        let step = Step::ApplyEffect { entity: entity.into(), id: id.into(), application: Application::default() };
        self.apply(&vec![step; (stacks - held) as usize]).map(drop)
    }
}

pub(super) fn no_values() -> Error {
    error!(InvalidArgument, "a value is in one store, not in the world as a whole")
}

fn flag(text: &str, present: &Value) -> Result<Value> {
    let as_string = || Value::Text(string(text).into());
    // An integer that is too large would lose digits as a float.
    let is_whole = text.trim().trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit());
    match present {
        Value::Bool(_) => boolean(text).map(Value::Bool),
        Value::Int(_) => int(text).map(Value::Int),
        Value::Float(_) => float(text).map(Value::Float),
        Value::Text(_) => Ok(as_string()),
        Value::None if is_whole && float(text).is_ok() => int(text).map(Value::Int),
        Value::None => {
            Ok(boolean(text).map(Value::Bool).or(float(text).map(Value::Float)).unwrap_or_else(|_| as_string()))
        }
    }
}

fn refusal(text: &str, wanted: &str) -> Error {
    error!(InvalidArgument, "{} is not {wanted}", brief_string(text))
}

fn boolean(text: &str) -> Result<bool> {
    text.trim().to_ascii_lowercase().parse().map_err(|_| refusal(text, "true or false"))
}

fn int(text: &str) -> Result<i64> {
    text.trim().parse().map_err(|_| refusal(text, "a whole number of 64 bits"))
}

/// There are no group separators, so "1,5" is never 15.
fn float(text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| refusal(text, "a finite number, such as 1.5"))
}

/// A JSON string, as a row shows it, or else the text as it is.
fn string(text: &str) -> String {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}
