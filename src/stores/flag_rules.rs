//! Declared flags: their kinds, defaults and former keys, and whether any other flag may be written.

use smol_str::SmolStr;
use triomphe::Arc;

use super::{Definitions, storable};
use crate::base::{Error, ErrorKind, Kind, Result, Value, error, names};
use crate::storage::{Fields, FormerNames, Item, NameTable, Pages, Slots, nearest};

#[derive(Clone, Debug, PartialEq)]
pub struct FlagDefinition {
    pub key: SmolStr,
    /// What it reads while it is unset. The flag keeps this value's kind.
    pub default: Value,
    pub description: SmolStr,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_keys: Vec<SmolStr>,
}

impl FlagDefinition {
    pub fn new(key: &str, default: impl Into<Value>) -> Self {
        Self { key: key.into(), default: default.into(), description: SmolStr::default(), former_keys: Vec::new() }
    }

    /// The value in this flag's kind, if that loses nothing. [`Value::None`] stays.
    pub(crate) fn fitted(&self, value: &Value) -> Option<Value> {
        // Through `i128`, since a cast to `i64` saturates and would pass 2^63 for exact.
        match (value, &self.default) {
            (&Value::Int(whole), Value::Float(_)) => {
                Some(whole as f64).filter(|&float| float as i128 == whole.into()).map(Value::Float)
            }
            (Value::Float(_), Value::Int(_)) => value.whole().map(Value::Int),
            (Value::None, _) => Some(Value::None),
            _ => value.is_same_kind(&self.default).then(|| value.clone()),
        }
    }

    /// Like [`Self::fitted`], for a value that the game gave.
    pub(crate) fn convert(&self, value: &Value) -> Result<Value> {
        let kind = match self.default {
            Value::Bool(_) => "a bool",
            Value::Int(_) => "an int",
            Value::Float(_) => "a float",
            _ => "a string",
        };
        self.fitted(value).ok_or_else(|| {
            error!(InvalidArgument, "flag '{}': it is declared as {kind}, and cannot hold {value}", self.key)
        })
    }
}

/// Nothing is ever undeclared, so an index means the same flag for the life of the world.
#[derive(Clone)]
pub(crate) struct FlagRules {
    pub declared: NameTable<FlagDefinition>,
    pub fields: Pages<Fields>,
    former: FormerNames,
    /// Whether writes to undeclared flags are refused.
    pub is_declared_only: bool,
    /// Counts declarations, so that a rollback can tell whether its flags are older than one.
    pub revision: u64,
}

impl Default for FlagRules {
    fn default() -> Self {
        let (declared, former) = (NameTable::new(Kind::Flag), FormerNames::new(Kind::Flag));
        Self { declared, fields: Pages::default(), former, is_declared_only: false, revision: 0 }
    }
}

impl FlagRules {
    /// The declaration that has this key now or had it once, and its [rank](crate::storage::Claim::rank).
    pub fn claim(&self, key: &str) -> Option<(&FlagDefinition, u32)> {
        let former = || self.former.claim(key).map(|claim| (&self.declared[claim.index].value, claim.rank));
        self.declared.by_name(key).map(|item| (&item.value, 0)).or_else(former)
    }

    /// Checks that a key that is not declared may be written or required. A former key may not, since a load would
    /// move its value.
    pub fn check_undeclared(&self, key: &str) -> Result<()> {
        if self.is_declared_only || self.former.claim(key).is_some() { Err(self.undeclared(key)) } else { Ok(()) }
    }

    pub fn undeclared(&self, key: &str) -> Error {
        let former = self.claim(key).map(|(owner, _)| format!("; it is a former key of '{}'", owner.key));
        let hint =
            former.or_else(|| nearest(&self.declared, key).map(|item| format!("; the nearest is '{}'", item.name)));
        error!(UnknownId, "the flag '{key}' is not declared{}", hint.unwrap_or_default())
    }

    /// Refuses any key that would leave a saved flag with two possible owners.
    fn check(&self, FlagDefinition { key, default, former_keys, .. }: &FlagDefinition) -> Result<()> {
        if *default == Value::None {
            return Err(error!(InvalidDefinition, "it needs a default, which gives it its kind").in_field("default"));
        }
        Kind::Flag.check_room((self.former.len() + former_keys.len()).try_into().unwrap_or(u32::MAX))?;
        let unclaimed = |name: &str| match self.claim(name) {
            Some((owner, 1..)) if owner.key != *key => {
                Err(error!(InvalidDefinition, "'{name}' is already a former key of '{}'", owner.key))
            }
            _ => Ok(()),
        };
        unclaimed(key).map_err(|error| error.in_field("key"))?;
        let check_former = |former: &SmolStr| {
            names::check_new(Kind::Flag, former).map_err(|error| error.within("a former key"))?;
            if former == key || self.declared.by_name(former).is_some() {
                return Err(error!(InvalidDefinition, "the former key '{former}' is still a declared key"));
            }
            unclaimed(former)
        };
        former_keys.iter().try_for_each(check_former).map_err(|error| error.in_field("formerKeys"))
    }
}

impl Definitions {
    pub fn flag_rules_mut(&mut self) -> &mut FlagRules {
        Arc::make_mut(self.flags.get_or_insert_default())
    }

    pub fn set_declared_flags_only(&mut self, is_on: bool) {
        if is_on || self.flags.is_some() {
            self.flag_rules_mut().is_declared_only = is_on;
        }
    }

    /// Adds the declaration, or replaces the one with its key, and returns its index. On an error nothing changes.
    pub fn declare_flag(&mut self, mut definition: FlagDefinition) -> Result<u32> {
        let (key, former_keys) = (definition.key.clone(), definition.former_keys.clone());
        names::check_new(Kind::Flag, &key).map_err(|error| error.in_field("key"))?;
        let about = |error: Error| error.within(format_args!("flag '{key}'"));
        definition.default = storable(definition.default).map_err(|error| match error.kind() {
            ErrorKind::Limit => about(error).in_field("default"),
            _ => about(error.of_kind(ErrorKind::InvalidDefinition)).in_field("default"),
        })?;
        self.flags.clone().unwrap_or_default().check(&definition).map_err(about)?;

        let rules = self.flag_rules_mut();
        let index = match rules.declared.by_name(&key).map(Item::index) {
            Some(index) => {
                let replaced = std::mem::replace(&mut rules.declared[index].value, definition);
                rules.former.remove(replaced.former_keys);
                rules.fields.get(index).is_some().then(|| rules.fields.replace(index, None));
                index
            }
            None => rules.declared.insert(key, definition)?,
        };
        rules.revision += 1;
        rules.former.add(index, former_keys)?;
        Ok(index)
    }
}
