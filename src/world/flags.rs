//! World flags: a bool, int, float or string under an exact key.

use super::World;
use crate::base::{Entry, Key, Ref, Result, Value};

#[derive(Clone, Copy, Debug)]
pub struct Flags(pub(super) World);

impl Flags {
    /// The flag's key, whether or not it is set. It lasts as long as the world.
    pub fn key(self, name: &str) -> Result<Key> {
        self.0.write_quietly(|journal| journal.pin_flag(name.into()))
    }

    /// [`Value::None`] if the flag is not set.
    pub fn get<'a>(self, flag: impl Into<Ref<'a>>) -> Result<Value> {
        self.0.lock()?.journal.flag(flag.into()).cloned()
    }

    /// Overwrites both kind and value, and says whether that changed anything. [`Value::None`] unsets.
    pub fn set<'a>(self, flag: impl Into<Ref<'a>>, value: impl Into<Value>) -> Result<bool> {
        self.write(flag.into(), &value.into())
    }

    pub(crate) fn write(self, flag: Ref, value: &Value) -> Result<bool> {
        self.0.write(|journal| journal.set_flag(flag, value))
    }

    /// Says whether the flag was set.
    pub fn unset<'a>(self, flag: impl Into<Ref<'a>>) -> Result<bool> {
        self.set(flag, Value::None)
    }

    /// Every flag that is set, in key order.
    pub fn all(self) -> Result<Vec<Entry>> {
        Ok(self.0.contents()?.all_flags())
    }
}
