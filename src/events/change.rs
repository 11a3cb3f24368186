//! What a subscriber is told.

use crate::base::{Cause, Named, Store, Value};
use crate::state::{CellEdit, Contents, Edit, Journal, Origin};
use crate::stores::{AttributeDefinition, Number, QuantityDefinition, Sheet};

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

    /// The change of a commit that made just one.
    #[inline(always)]
    pub(crate) fn only(journal: &Journal) -> Self {
        match (&journal.log().cells[..], &journal.log().others[..]) {
            ([edit], _) => Self::of_cell(journal, edit, journal.state.entities[edit.entity].named()),
            (_, [.., Edit::Flag { index, old, new, .. }]) => Self::of_flag(journal, *index, old, new),
            _ => unreachable!("the commit changed one cell or one flag"),
        }
    }

    #[inline(always)]
    pub(super) fn of_cell(contents: &Contents, edit: &CellEdit, entity: Named) -> Self {
        fn parts<D: Sheet>(contents: &Contents, edit: &CellEdit) -> (Named, Value, Value) {
            let [old, new] = [edit.old, edit.new].map(D::Number::from_bits);
            (D::catalog(&contents.definitions).ids[edit.column].spelt(), old.into(), new.into())
        }
        let (id, old, new) = match edit.store {
            Store::Ledger => parts::<QuantityDefinition>(contents, edit),
            _ => parts::<AttributeDefinition>(contents, edit),
        };
        let cause = if let Origin::Write(cause) = edit.origin { cause } else { Cause::Load };
        Self { store: edit.store, cause, entity, id, old, new }
    }

    pub(super) fn of_flag(contents: &Contents, index: u32, old: &Value, new: &Value) -> Self {
        let (id, cause) =
            (contents.state.flags[index].named(), if *new == Value::None { Cause::Reset } else { Cause::Set });
        Self { store: Store::Flags, cause, entity: Named::default(), id, old: old.clone(), new: new.clone() }
    }

    pub(super) fn notice(store: Store, cause: Cause) -> Self {
        Self { store, cause, entity: Named::default(), id: Named::default(), old: Value::None, new: Value::None }
    }
}
