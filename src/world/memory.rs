//! Reads that a binding may remember, for as long as their version words allow.

use std::sync::atomic::AtomicU64;

use super::{Core, World};
use crate::base::{Key, Ref, Result, Value, names};
use crate::events::{Memo, Versions};
use crate::state::{ValueKind, read};
use crate::storage::{Item, NameTable};
use crate::stores::{Number, Sheet};

/// A value, and what it takes to know when it is out of date.
pub(crate) struct Reading {
    /// Of the entity or the flag, if the world holds its name.
    pub tag: Key,
    /// The position of its version word.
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

    /// `memo` takes the address of the entity's mirrored row, if it gets one. With no id, it reads no value.
    pub(crate) fn remember_cell<D: Sheet>(self, entity: Ref, id: Option<Ref>, memo: Option<&Memo>) -> Result<Reading> {
        let core = &mut *self.lock()?;
        let (entities, definitions) = (&core.journal.state.entities, &core.journal.definitions);
        let id = id.map(|id| definitions.resolve::<D>(id)).transpose()?;
        let held = entities.find(entity)?;
        let (tag, digest) = identify(entities, held, entity)?;
        let (word, time) = (Versions::entity_word(digest), core.time());
        let kind = ValueKind::of_sheet::<D>();
        if let Some((memo, versions)) = memo.zip(core.events.versions.as_mut())
            && let Some(row) = versions.row::<D>(&core.journal, held, word)
        {
            memo.fill(time, kind, row.as_ptr().expose_provenance() as u64);
        }
        Ok(Reading { tag, word, time, kind, bits: id.map_or(0, |id| read(held, id).to_bits()) })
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
        let ((tag, digest), time) = (identify(flags, held, flag)?, core.time());
        memo.into_iter().for_each(|memo| memo.fill(time, kind, bits));
        Ok(Reading { tag, word: Versions::flag_word(digest), time, kind, bits })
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
        let name = entity.and_then(|index| state.entities.get(index)).map(|entity| (&entity.name, entity.digest));
        self.events.versions.iter_mut().for_each(|versions| versions.stamp_plan(state, name));
    }
}

/// The tag and the digest of a name, which the table may lack.
fn identify<T: Clone>(table: &NameTable<T>, held: Option<&Item<T>>, target: Ref) -> Result<(Key, u64)> {
    match held {
        Some(held) => Ok((held.key, held.digest)),
        None => Ok((Key::default(), names::digest(&table.missing_name(target)?))),
    }
}
