//! The changes since the last commit, as plain data. Undo, dirtiness, version words and events all follow from it.

use smol_str::SmolStr;
use triomphe::Arc;

use super::State;
use crate::base::{Cause, Store, StoreSet, Value};
use crate::storage::NameTable;

/// Room for more edits than this is given back after the commit that needed it.
const KEPT_ROOM: usize = 1 << 12;

#[derive(Default)]
pub(crate) struct Log {
    /// Apart from the others, since a batch makes them by the thousand and they need no dropping.
    pub cells: Vec<CellEdit>,
    pub others: Vec<Edit>,
}

/// One cell of the ledger or of attributes.
#[derive(Clone, Copy)]
pub(crate) struct CellEdit {
    pub entity: u32,
    pub column: u32,
    pub entity_digest: u64,
    /// The bits of what it read before and reads now. An untouched cell reads its definition's starting value.
    pub old: u64,
    pub new: u64,
    pub was_touched: bool,
    pub store: Store,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The game's own write. No other raises an event.
    Write(Cause),
    /// A late definition brought back a kept value, and maybe had to clamp, rename or drop it.
    Adoption {
        is_adjusted: bool,
    },
    Purge,
}

pub(crate) enum Edit {
    /// `position` is how many cell edits came before it.
    Flag {
        index: u32,
        old: Value,
        new: Value,
        position: usize,
    },
    NewEntity(u32),
    NewFlag(u32),
    Parent {
        child: SmolStr,
        old: Option<SmolStr>,
    },
    /// Consumption's arithmetic, which cannot fail and is a commit of its own, so it keeps no old values.
    Counters,
    KeptIds {
        row: usize,
        old: Box<NameTable<Arc<Vec<SmolStr>>>>,
    },
    /// Something was registered, which may change what untouched values read.
    Definitions,
    Replaced {
        old: Box<State>,
        by: Replacement,
    },
}

/// Why the state was replaced as a whole.
#[derive(Clone, Copy)]
pub(crate) struct Replacement {
    pub stores: StoreSet,
    /// The store and the cause that subscribers hear of, if they hear at all.
    pub notice: Option<(Store, Cause)>,
    pub bases: Bases,
}

/// What a replacement did to the attribute bases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bases {
    Untouched,
    Changed,
    /// They are those of a save, except for any that had to be clamped, renamed or dropped.
    Loaded {
        are_adjusted: bool,
    },
}

impl Log {
    /// Returns a state that was replaced, which is best dropped with no lock held.
    #[inline(always)]
    pub(super) fn clear(&mut self) -> Option<Box<State>> {
        self.cells.clear();
        self.cells.shrink_to(KEPT_ROOM);
        let mut replaced = None;
        while let Some(edit) = self.others.pop() {
            if let Edit::Replaced { old, .. } = edit {
                replaced = Some(old);
            }
        }
        self.others.shrink_to(KEPT_ROOM);
        replaced
    }
}
