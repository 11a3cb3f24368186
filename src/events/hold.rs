//! Silence for one thread while it hands a load to the sections' owners, since one of them may yet refuse it.

use super::{Events, ThreadId, current_thread};
use crate::base::{Store, StoreSet};
use crate::state::{Edit, Log};

#[derive(Default)]
pub(crate) struct Hold {
    thread: ThreadId,
    /// The stores whose changes went unheard.
    pub stores: StoreSet,
    /// Whether another thread raised changes meanwhile.
    pub is_disturbed: bool,
}

impl Events {
    /// Until [`Self::release`], this thread's commits raise nothing, and it delivers nothing. Holds may nest.
    pub fn hold(&mut self) {
        self.holds.push(Hold { thread: current_thread(), ..Hold::default() });
    }

    pub fn release(&mut self) -> Hold {
        self.own_hold().map(|position| self.holds.remove(position)).unwrap_or_default()
    }

    /// The position in `holds` of this thread's latest hold.
    pub(super) fn own_hold(&self) -> Option<usize> {
        self.holds.iter().rposition(|hold| hold.thread == current_thread())
    }

    /// Says whether a commit is to go unheard.
    pub(super) fn withholds(&mut self, log: &Log) -> bool {
        if self.holds.is_empty() {
            return false;
        }
        let cells = log.cells.iter().fold(StoreSet::default(), |stores, edit| stores.with(edit.store));
        let stores = log.others.iter().fold(cells, |stores, edit| match edit {
            Edit::Effect(_) => stores.with(Store::Effects),
            Edit::Replaced { by, .. } => stores.with(by.stores),
            _ => stores,
        });
        let Some(own) = self.own_hold() else {
            self.holds.iter_mut().for_each(|hold| hold.is_disturbed |= !stores.is_empty());
            return false;
        };
        self.holds[own].stores = self.holds[own].stores.with(stores);
        true
    }
}
