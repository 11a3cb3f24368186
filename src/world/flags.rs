//! World flags: a bool, int, float or string under an exact key.

use super::{Definition, World};
use crate::base::{Entry, Key, Ref, Result, Store, Value};
use crate::state::Prefixes;
use crate::storage::{Blank, Item};
use crate::stores::FlagDefinition;

#[derive(Clone, Copy, Debug)]
pub struct Flags(pub(super) World);

impl Flags {
    /// The flag's key, whether or not it is set. It lasts as long as the world.
    pub fn key(self, name: &str) -> Result<Key> {
        self.0.write_quietly(|journal| journal.pin_flag(name.into()))
    }

    /// Declares a flag, or replaces its declaration. A value that it has is converted or else kept aside, as by a load.
    pub fn define(self, definition: FlagDefinition) -> Result<()> {
        self.0.define_with_fields(Definition::Flag(definition), Vec::new()).map(drop)
    }

    /// `None` if the flag is not declared.
    pub fn definition<'a>(self, flag: impl Into<Ref<'a>>) -> Result<Option<FlagDefinition>> {
        let (journal, flag) = (&self.0.lock()?.journal, flag.into());
        Ok(journal.declaration(journal.state.flags.find(flag)?, flag).map(|declared| declared.value.clone()))
    }

    /// Whether to refuse writes to flags that are not declared. Loads still keep such flags, and they can be unset.
    pub fn set_declared_only(self, is_on: bool) -> Result<()> {
        self.0.define(|all| {
            all.set_declared_flags_only(is_on);
            Ok(())
        })
    }

    pub fn is_declared_only(self) -> Result<bool> {
        Ok(self.0.lock()?.journal.definitions.flags.as_ref().is_some_and(|rules| rules.is_declared_only))
    }

    /// Whether a value is stored. A declared flag that merely reads its default has none.
    pub fn is_set<'a>(self, flag: impl Into<Ref<'a>>) -> Result<bool> {
        Ok(self.0.lock()?.journal.state.flags.find(flag.into())?.is_some_and(|held| held.value != Value::None))
    }

    /// An int or a float as a float, and `None` for anything else.
    pub fn number<'a>(self, flag: impl Into<Ref<'a>>) -> Result<Option<f64>> {
        Ok(self.get(flag)?.number())
    }

    /// A flag that is not set gives its declared default, or else [`Value::None`].
    pub fn get<'a>(self, flag: impl Into<Ref<'a>>) -> Result<Value> {
        self.0.lock()?.journal.flag(flag.into()).cloned()
    }

    /// Says whether that changed what is stored. [`Value::None`] unsets. Only a declared flag keeps its kind.
    pub fn set<'a>(self, flag: impl Into<Ref<'a>>, value: impl Into<Value>) -> Result<bool> {
        self.write(flag.into(), &value.into())
    }

    pub(crate) fn write(self, flag: Ref, value: &Value) -> Result<bool> {
        self.0.write_value(self.0.lock()?, Store::Flags, |journal| journal.set_flag(flag, value))
    }

    /// Says whether the flag was set.
    pub fn unset<'a>(self, flag: impl Into<Ref<'a>>) -> Result<bool> {
        self.set(flag, Value::None)
    }

    /// Every flag that is set, in key order.
    pub fn all(self) -> Result<Vec<Entry>> {
        Ok(self.0.contents()?.all_flags())
    }

    /// Like [`Self::all`]. `quest` covers itself and `quest.mill`, but not `questions`.
    pub fn under(self, prefix: &str) -> Result<Vec<Entry>> {
        let (wanted, core) = (Prefixes::new(&[prefix])?, self.0.lock()?);
        let (flags, order) = (core.journal.state.flags.clone(), core.flag_order.clone());
        drop(core);
        let is_listed = |flag: &&Item<Value>| !flag.value.is_blank() && wanted.cover(Store::Flags, &flag.name);
        let mut order = order.lock();
        let candidates = order.starting_with(flags, wanted.exact().next().unwrap_or_default());
        Ok(candidates.filter(is_listed).map(Item::entry).collect())
    }

    /// The declared flags, set or not, with what each reads, in order of declaring.
    pub fn declared(self, prefix: Option<&str>) -> Result<Vec<Entry>> {
        let prefix = prefix.map(|prefix| Prefixes::new(&[prefix])).transpose()?;
        Ok(self
            .0
            .contents()?
            .declared_flags(|key| prefix.as_ref().is_none_or(|prefix| prefix.cover(Store::Flags, key))))
    }
}
