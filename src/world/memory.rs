//! Reads that a binding may remember, for as long as their version words allow.

use std::sync::atomic::AtomicU64;

use super::{Core, World};
use crate::base::{Key, Ref, Result, Store, Value, names};
use crate::events::{Memo, Versions};
use crate::state::{ValueKind, read};
use crate::storage::{Item, NameTable};
use crate::stores::{Number, Sheet};

/// A value, and what it takes to know when it is out of date.
pub(crate) struct Reading {
    /// Of the entity or the flag, if the world holds its name.
    pub tag: Key,
    /// The position of the flag's word, or that of the entity's column 0.
    pub word: usize,
    /// 0 in a world whose version words nobody has asked for.
    pub time: u64,
    pub kind: ValueKind,
    /// 0 for a text.
    pub bits: u64,
}

impl World {
    /// From now on, commits stamp these.
    pub(crate) fn version_words(self) -> Result<&'static [AtomicU64]> {
        let mut core = self.lock()?;
        let versions = core.events.versions.take().map_or_else(Versions::new, Ok)?;
        Ok(core.events.versions.insert(versions).words)
    }

    pub(crate) fn remember_cell<D: Sheet>(self, entity: Ref, id: Ref, memo: Option<&Memo>) -> Result<Reading> {
        let core = self.lock()?;
        let (entities, id) = (&core.journal.state.entities, core.journal.definitions.resolve::<D>(id)?);
        let held = entities.find(entity)?;
        let kind = if D::STORE == Store::Ledger { ValueKind::Int } else { ValueKind::Float };
        Ok(core.reading(D::STORE, identify(entities, held, entity)?, kind, read(held, id).to_bits(), memo))
    }

    pub(crate) fn remember_flag(self, flag: Ref, memo: Option<&Memo>) -> Result<Reading> {
        let core = self.lock()?;
        let flags = &core.journal.state.flags;
        let held = flags.find(flag)?;
        let (kind, bits) = match core.journal.flag_as_held(held, flag) {
            Value::None => (ValueKind::None, 0),
            Value::Bool(value) => (ValueKind::Bool, (*value).into()),
            Value::Int(value) => (ValueKind::Int, value.cast_unsigned()),
            Value::Float(value) => (ValueKind::Float, value.to_bits()),
            Value::Text(_) => (ValueKind::Text, 0),
        };
        Ok(core.reading(Store::Flags, identify(flags, held, flag)?, kind, bits, memo))
    }
}

impl Core {
    /// The time on the clock of the version words, or 0 if there are none.
    pub(super) fn time(&self) -> u64 {
        self.events.versions.as_ref().map_or(0, |versions| versions.clock)
    }

    /// For after a change to the providers or the combiner of the entity at this index, or to the world's combiner.
    pub(super) fn outdate_plans(&mut self, entity: Option<u32>) {
        let state = &self.journal.state;
        let name = entity.and_then(|index| state.entities.get(index)).map(|entity| entity.name.as_str());
        self.events.versions.iter_mut().for_each(|versions| versions.stamp_plan(state, name));
    }

    fn reading(&self, store: Store, who: (Key, u64), kind: ValueKind, bits: u64, memo: Option<&Memo>) -> Reading {
        let ((tag, digest), time) = (who, self.time());
        memo.into_iter().for_each(|memo| memo.fill(time, kind, bits));
        Reading { tag, word: Versions::word(store, digest, 0), time, kind, bits }
    }
}

/// The tag and the digest of a name, which the table may lack.
fn identify<T: Clone>(table: &NameTable<T>, held: Option<&Item<T>>, target: Ref) -> Result<(Key, u64)> {
    match held {
        Some(held) => Ok((held.key, held.digest)),
        None => Ok((Key::default(), names::digest(&table.missing_name(target)?))),
    }
}
