//! An entry that a load could not place, as a migration sees it.

use smol_str::SmolStr;

use super::storable;
use crate::base::names::check_new;
use crate::base::{Kind, Order, Payload, Result, Store, Value, error, fold_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptReason {
    /// Its id is not registered, and it comes back when that is. Or it is a section that this version does not know.
    Unregistered,
    /// The save also had it under a later name.
    Superseded,
    /// The section's owner refused it, or it is a flag's value that the flag's declared kind cannot hold.
    Refused,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptEntry {
    /// [`Store::World`] for a section that this version does not know.
    pub store: Store,
    pub reason: KeptReason,
    /// Empty outside the ledger, attributes and effects.
    pub entity: SmolStr,
    /// The folded id, the flag's key or the section's name.
    pub id: SmolStr,
    /// A consumption counter, an effect and an unknown section are JSON text. A refused section has none.
    pub value: Value,
    /// What a section's owner refused.
    pub payload: Option<Payload>,
}

impl KeptEntry {
    /// An entry whose place is taken. Unlike an unregistered one, it never comes back by itself.
    pub(crate) fn displaced(
        store: Store,
        entity: SmolStr,
        id: SmolStr,
        value: Value,
        payload: Option<Payload>,
    ) -> Self {
        let reason = if store == Store::Sections { KeptReason::Refused } else { KeptReason::Superseded };
        Self { store, reason, entity, id, value, payload }
    }

    /// The same entry, kept only because its id is not registered.
    pub(crate) fn unregistered(self) -> Self {
        Self { reason: KeptReason::Unregistered, ..self }
    }

    /// Checks a displaced entry that a save gives, and folds its id.
    pub(crate) fn checked(mut self) -> Result<Self> {
        let (kind, fits) = match (self.store, &self.value, &self.payload) {
            (Store::Ledger, Value::Int(_), None) => (Kind::Quantity, true),
            (Store::Attributes, Value::Float(_), None) => (Kind::Attribute, true),
            (Store::Consumption, Value::Text(_), None) => (Kind::Resource, true),
            (Store::Effects, Value::Text(_), None) => (Kind::Effect, true),
            (Store::Flags, value, None) => (Kind::Flag, *value != Value::None),
            (Store::Sections, Value::None, Some(_)) => (Kind::Section, true),
            _ => (Kind::Section, false),
        };
        let has_entity = self.store.has_entities();
        if !fits || has_entity == self.entity.is_empty() {
            return Err(error!(DamagedSave, "the kept entry '{:.64}' does not belong in {}", self.id, self.store));
        }
        if has_entity {
            check_new(Kind::Entity, &self.entity)?;
        }
        if self.store.folds_ids() {
            self.id = fold_id(&self.id)?;
        }
        check_new(kind, &self.id)?;
        Ok(Self { value: storable(self.value)?, ..self })
    }

    /// Stands for its value or payload in the state hash.
    pub(crate) fn words(&self) -> [u64; 2] {
        self.payload.as_ref().map_or_else(|| self.value.words(), Payload::words)
    }

    /// Sorts entries into the order that saves and lists have.
    pub(crate) fn sort(entries: &mut [Self]) {
        entries.order_by(|a, b| a.order().cmp(&b.order()));
    }

    /// What entries are sorted by. It differs for any two that differ.
    pub(crate) fn order(&self) -> (u8, &str, &str, [u64; 2], &[u8]) {
        let (words, bytes) = match (&self.payload, &self.value) {
            (Some(payload), _) => ([payload.tag().into(), 0], payload.as_bytes()),
            (None, Value::Text(text)) => ([u64::MAX; 2], text.as_bytes()),
            (None, value) => (value.words(), &[][..]),
        };
        (self.store as u8, &self.entity, &self.id, words, bytes)
    }
}
