//! A turn whose calls the host makes itself, and the offer that spares it a call to learn that the turn is over.

use smallvec::smallvec;

use super::queue::Lineage;
use super::versions::Progress;
use super::{Call, Change, Events, Listener, ThreadId};
use crate::state::{CellEdit, Journal};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offer {
    None,
    /// The host may end the turn after the call under way.
    End,
    /// It may also make the [`Promised`] call.
    SecondCall,
}

/// The payee's call of a transfer. The host nearly always makes it from its brief, so it has no [`Change`] yet.
pub(super) struct Promised {
    listener: Listener,
    edit: CellEdit,
    lineage: Lineage,
}

impl Events {
    /// For a thread that has just taken the turn.
    pub fn begin_pulling(&mut self) {
        self.turns.current.iter_mut().for_each(|turn| turn.is_pulled = true);
    }

    /// The thread that is to pull further calls, if there is one.
    pub fn puller(&mut self) -> Option<ThreadId> {
        self.turn().filter(|turn| turn.is_pulled).map(|turn| turn.thread)
    }

    /// Makes a call wait, for the last change that skipped the queue. `is_told` says whether the host has its brief.
    pub fn hold_call(&mut self, journal: &Journal, listener: Listener, is_told: bool) {
        let lineage = Lineage { root: self.queue.end - 1, ..Lineage::default() };
        self.promised = journal.log().cells.last().map(|&edit| Promised { listener, edit, lineage });
        // A text lasts only as long as the log.
        if !is_told {
            self.queue_promised(journal);
        }
    }

    /// It must come before any edit, which could free the names of a promised call, and before calls are taken.
    pub fn keep_promise(&mut self, journal: &Journal) {
        if self.promised.is_some() {
            self.queue_promised(journal);
        }
    }

    #[cold]
    fn queue_promised(&mut self, journal: &Journal) {
        // The host may have made the call by now.
        self.turn();
        if let Some(Promised { listener, edit, lineage }) = self.promised.take() {
            let changes = smallvec![Change::of(journal, &edit, None)];
            self.queue.calls.push_back(Call { listener, changes, lineage });
        }
    }

    /// Whether nothing is due after the call under way, and ending the turn takes nothing but forgetting it.
    pub fn has_told_all(&self) -> bool {
        let is_plain = self.turns.current.as_ref().is_some_and(|turn| turn.lineage.restored.is_empty());
        is_plain && self.queue.changes.is_empty() && self.queue.calls.is_empty() && self.turns.is_simple()
    }

    /// If the host knows of every call that is due, this gives a token that it has put in the turn word. Whoever swaps
    /// that first decides: the host goes on by itself, while the core takes the offer back whenever it needs the turn.
    #[inline(always)]
    pub fn offer_end(&mut self, knows_all: bool) -> Option<u64> {
        let turn = self.turns.current.as_mut()?;
        turn.is_pulled = true;
        let versions = self.versions.as_mut().filter(|_| knows_all)?;
        turn.offer = if self.promised.is_some() { Offer::SecondCall } else { Offer::End };
        Some(versions.offer())
    }

    pub(super) fn withdraw_offer(&mut self) {
        let (Some(turn), Some(versions)) = (&mut self.turns.current, &self.versions) else { return };
        let (offer, progress) = (std::mem::replace(&mut turn.offer, Offer::None), versions.withdraw());
        if offer == Offer::SecondCall && progress != Progress::None {
            turn.lineage = self.promised.take().map_or(turn.lineage, |promised| promised.lineage);
        }
        if progress == Progress::Ended {
            self.turns.current = None;
        }
    }
}
