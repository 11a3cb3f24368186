//! World flags: a bool, int, float or string under an exact key.

use std::mem::replace;

use crate::error::error;
use crate::events::Subject;
use crate::handles::Guard;
use crate::key::Kind;
use crate::sort::sorted_by;
use crate::storage::{Probe, Roster};
use crate::value::finite;
use crate::world::State;
use crate::{Cause, Entry, Key, Named, Ref, Result, Store, Value, World, limits};

#[derive(Clone, Copy, Debug)]
pub struct Flags(pub(crate) World);

impl Flags {
    /// The flag's key, whether or not it is set. It lasts as long as the world.
    pub fn key(self, name: &str) -> Result<Key> {
        self.0.lock()?.atomically(|state| state.flags.keys.intern(name.into()).map(|index| state.flags.keys.pin(index)))
    }

    /// [`Value::None`] if the flag is not set.
    #[inline(always)]
    pub fn get<'a>(self, flag: impl Into<Ref<'a>>) -> Result<Value> {
        let (state, index) = self.locate(flag.into())?;
        Ok(state.flags.at(index).clone())
    }

    /// Keeps the lock, so that the caller can look at the value in place.
    #[inline(always)]
    pub(crate) fn locate(self, flag: Ref) -> Result<(Guard<State>, Option<u32>)> {
        let (probe, state) = (Probe::new(flag), self.0.lock_inline()?);
        let index = match state.flags.keys.glance(probe) {
            Some(index) => index,
            None => state.flags.keys.locate(flag)?,
        };
        Ok((state, index))
    }

    /// Overwrites both kind and value, and says whether that changed anything. [`Value::None`] unsets.
    #[inline(always)]
    pub fn set<'a>(self, flag: impl Into<Ref<'a>>, value: impl Into<Value>) -> Result<bool> {
        self.assign(flag.into(), &value.into())
    }

    #[inline(always)]
    pub(crate) fn assign(self, flag: Ref, value: &Value) -> Result<bool> {
        let (probe, mut state) = (Probe::new(flag), self.0.lock_inline()?);
        let Some(changed) = state.set_unheard_flag(probe, value) else {
            return self.0.commit(state, move |state| state.set_flag(flag, value.clone()));
        };
        self.0.finish(state);
        Ok(changed)
    }

    /// Says whether the flag was set.
    pub fn unset<'a>(self, flag: impl Into<Ref<'a>>) -> Result<bool> {
        self.set(flag, Value::None)
    }

    /// Every flag that is set, in key order.
    pub fn all(self) -> Result<Vec<Entry>> {
        let state = self.0.lock()?;
        let entry = |(index, value): (u32, &Value)| Entry {
            entity: Named::default(),
            id: state.flags.keys.named(index),
            value: value.clone(),
        };
        Ok(sorted_by(set_flags(&state.flags.values).map(entry), |a, b| a.id.name.cmp(&b.id.name)))
    }
}

pub(crate) struct FlagStore {
    pub keys: Roster,
    /// By index in `keys`, and possibly shorter.
    pub values: Vec<Value>,
    journal: Vec<(u32, Value)>,
}

impl Default for FlagStore {
    fn default() -> Self {
        Self { keys: Roster::new(Kind::Flag), values: Vec::new(), journal: Vec::new() }
    }
}

/// The flags that are set, with their indexes.
pub(crate) fn set_flags(values: &[Value]) -> impl Iterator<Item = (u32, &Value)> {
    (0..).zip(values).filter(|(_, value)| **value != Value::None)
}

/// Checks a value that is about to be stored.
#[inline(always)]
pub(crate) fn storable(value: Value) -> Result<Value> {
    match value {
        Value::Float(number) => finite(number).map(Value::Float),
        Value::Text(text) if text.len() > limits::FLAG_STRING_BYTES => {
            Err(error!(Limit, "the string is {} bytes long; the limit is {}", text.len(), limits::FLAG_STRING_BYTES))
        }
        value => Ok(value),
    }
}

impl FlagStore {
    pub fn get(&self, flag: Ref) -> Result<&Value> {
        Ok(self.at(self.keys.locate(flag)?))
    }

    #[inline(always)]
    pub fn at(&self, index: Option<u32>) -> &Value {
        index.and_then(|index| self.values.get(index as usize)).unwrap_or(&Value::None)
    }

    /// Returns what the flag held.
    #[inline(always)]
    pub fn put(&mut self, index: u32, value: Value) -> Value {
        if self.values.len() <= index as usize {
            self.values.resize(index as usize + 1, Value::None);
        }
        replace(&mut self.values[index as usize], value)
    }

    #[inline(always)]
    pub fn commit(&mut self) {
        self.keys.commit();
        while let Some((index, _)) = self.journal.pop() {
            if matches!(self.values[index as usize], Value::None) {
                self.keys.release(index);
            }
        }
    }

    pub fn undo(&mut self) {
        while let Some((index, old)) = self.journal.pop() {
            self.put(index, old);
        }
        self.keys.undo();
    }

    /// Returns to a copy of the values. `moves` are the old and new indexes of keys that were freed since.
    pub fn restore(&mut self, copy: &[Value], moves: &[(u32, u32)]) {
        copy.clone_into(&mut self.values);
        let lifted: Vec<_> = moves.iter().map(|&(from, to)| (to, self.put(from, Value::None))).collect();
        lifted.into_iter().for_each(|(index, value)| _ = self.put(index, value));
    }

    pub fn sweep(&mut self) {
        self.keys.sweep(|at| self.values.get(at).is_some_and(|value| *value != Value::None));
    }
}

impl State {
    /// The short way to give a flag that nobody listens to another plain value of its kind. `None` leaves the write,
    /// and any error, to [`Self::set_flag`].
    #[inline(always)]
    fn set_unheard_flag(&mut self, flag: Probe, value: &Value) -> Option<bool> {
        let index = self.flags.keys.probe(flag)?;
        if self.events.may_hear(Store::Flags, (&self.flags.keys, index), None) {
            return None;
        }
        Some(match (self.flags.values.get_mut(index as usize)?, value) {
            (Value::Bool(held), &Value::Bool(new)) => replace(held, new) != new,
            (Value::Int(held), &Value::Int(new)) => replace(held, new) != new,
            (Value::Float(held), &Value::Float(new)) => replace(held, finite(new).ok()?) != new,
            _ => return None,
        })
    }

    #[inline(never)]
    pub(crate) fn set_flag(&mut self, flag: Ref, value: Value) -> Result<bool> {
        let known = self.flags.keys.locate_for_write(flag)?;
        let value = storable(value).map_err(|error| self.about_flag(flag, error))?;
        if *self.flags.at(known) == value {
            return Ok(false);
        }
        let index = known.map_or_else(|| self.flags.keys.intern(flag), Ok)?;
        if self.events.has_subscribers(Store::Flags) {
            let cause = if value == Value::None { Cause::Reset } else { Cause::Set };
            let subject = Subject { store: Store::Flags, id: (&self.flags.keys, index), spelling: None, entity: None };
            self.events.stage(subject, self.flags.at(known), &value, cause);
        }
        let old = self.flags.put(index, value);
        self.flags.journal.push((index, old));
        Ok(true)
    }

    /// Refuses a key or a value that no write takes.
    pub(crate) fn check_flag(&self, flag: Ref, value: &Value) -> Result<()> {
        self.flags.keys.locate_for_write(flag)?;
        storable(value.clone()).map(drop).map_err(|error| self.about_flag(flag, error))
    }

    /// Passes only if the flag has this kind and value, or is unset and so reads as this value.
    pub(crate) fn require_flag(&self, flag: Ref, expected: &Value) -> Result<()> {
        self.check_flag(flag, expected)?;
        match self.flags.get(flag)? {
            actual if actual == expected => Ok(()),
            Value::None if [false.into(), 0.into(), 0.0.into(), "".into()].contains(expected) => Ok(()),
            actual => Err(self.about_flag(flag, error!(Declined, "it is {actual}, not {expected}"))),
        }
    }

    #[cold]
    fn about_flag(&self, flag: Ref, error: crate::Error) -> crate::Error {
        error.within(format_args!("flag '{}'", self.flags.keys.describe(flag).unwrap_or_default().name))
    }
}
