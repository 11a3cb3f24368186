//! A turn whose calls the host makes itself, and the offer that spares it a call to learn that the turn is over.

use smallvec::smallvec;

use super::queue::Lineage;
use super::versions::Progress;
use super::{Call, Change, Events, Listener, ThreadId};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offer {
    None,
    /// The host may end the turn after the call under way.
    End,
    /// It may also make the one call that waits, of which it has been told.
    SecondCall,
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

    /// Makes a call wait, for the last change that skipped the queue.
    pub fn hold_call(&mut self, listener: Listener, change: Change) {
        let lineage = Lineage { root: self.queue.end - 1, ..Lineage::default() };
        self.queue.calls.push_back(Call { listener, changes: smallvec![change], lineage });
    }

    /// If the host knows of every call that is due, this gives a token that it has put in the turn word. Whoever swaps
    /// that first decides: the host goes on by itself, while the core takes the offer back whenever it needs the turn.
    #[inline(always)]
    pub fn offer_end(&mut self, knows_second_call: bool) -> Option<u64> {
        let knows_all = self.queue.changes.is_empty() && self.queue.calls.len() == usize::from(knows_second_call);
        let (is_simple, turn) = (self.turns.is_simple(), self.turns.current.as_mut()?);
        turn.is_pulled = true;
        let versions = self.versions.as_mut().filter(|_| knows_all && is_simple && turn.lineage.restored.is_empty())?;
        turn.offer = if knows_second_call { Offer::SecondCall } else { Offer::End };
        Some(versions.offer())
    }

    pub(super) fn withdraw_offer(&mut self) {
        let (Some(turn), Some(versions)) = (&mut self.turns.current, &self.versions) else { return };
        let (offer, progress) = (std::mem::replace(&mut turn.offer, Offer::None), versions.withdraw());
        if offer == Offer::SecondCall && progress != Progress::None {
            self.queue.calls.drain(..).for_each(|call| turn.lineage = call.lineage);
        }
        if progress == Progress::Ended {
            self.turns.current = None;
        }
    }
}
