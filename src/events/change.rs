//! What a subscriber is told.

use crate::base::{Cause, Named, Store, Value};
use crate::state::{CellEdit, Journal};
use crate::storage::Item;
use crate::stores::Entity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// One value that moved. A reloaded notice has only a cause and the store that was replaced.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub store: Store,
    pub cause: Cause,
    /// Empty for a flag.
    pub entity: Named,
    pub id: Named,
    pub old: Value,
    pub new: Value,
}

impl Change {
    /// Which way a number moved, and so which way it crossed a threshold.
    pub fn direction(&self) -> Option<Direction> {
        let rose = match (&self.old, &self.new) {
            (Value::Int(old), Value::Int(new)) => new > old,
            (Value::Float(old), Value::Float(new)) => new > old,
            _ => return None,
        };
        Some(if rose { Direction::Up } else { Direction::Down })
    }

    /// `entity` stands in for the edit's own, which a load may have freed.
    #[inline(always)]
    pub(crate) fn of(journal: &Journal, edit: &CellEdit, entity: Option<&Item<Entity>>) -> Self {
        let (state, definitions) = (&journal.state, &journal.definitions);
        // Built in place, since copying a change that was just written stalls the processor.
        Self {
            store: edit.store,
            cause: edit.origin.cause(),
            entity: match edit.store {
                Store::Flags => Named::default(),
                _ => entity.unwrap_or_else(|| &state.entities[edit.owner]).named(),
            },
            id: match edit.store {
                Store::Flags => state.flags[edit.owner].named(),
                Store::Ledger => definitions.quantities.ids[edit.column].spelt(),
                _ => definitions.attributes.ids[edit.column].spelt(),
            },
            old: journal.log().decode(edit.kinds[0], edit.old),
            new: journal.log().decode(edit.kinds[1], edit.new),
        }
    }

    pub(super) fn notice(store: Store, cause: Cause) -> Self {
        Self { store, cause, entity: Named::default(), id: Named::default(), old: Value::None, new: Value::None }
    }
}
